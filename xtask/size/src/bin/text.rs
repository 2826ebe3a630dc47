//! A label in the bitmap font named on the command line, whose pages are PNG files.

use spriggan_size::{PICTURE_SIDE, Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Font, Label, Labels};

fn main() -> Result {
    let atlas = Atlas::new();
    let font = Font::load_bitmap(&atlas, std::env::args_os().nth(1).ok_or("name a font")?)?;
    let mut layer = Layer::new(&atlas);
    let score = layer.spawn_label([2.0, 2.0], Label::new(&font, "Score: 0").wrap(PICTURE_SIDE as f32))?;
    layer.set_text(score, "Score: 100")?;
    print_drawn(&mut layer)
}
