//! Markup in the TrueType font named on the command line.

use spriggan_size::{Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Font, Label, Labels, TrueTypeOptions};

fn main() -> Result {
    let (atlas, file) = (Atlas::new(), std::fs::read(std::env::args_os().nth(1).ok_or("name a font")?)?);
    let font = Font::truetype(&atlas, [file], TrueTypeOptions::default())?;
    let mut layer = Layer::new(&atlas);
    layer.spawn_label([2.0, 2.0], Label::markup(&font, "Score: [b]{}", &[&100])?)?;
    print_drawn(&mut layer)
}
