//! A label in the built-in font.

use spriggan_size::{Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Font, Label, Labels};

fn main() -> Result {
    let atlas = Atlas::new();
    let mut layer = Layer::new(&atlas);
    let score = layer.spawn_label([2.0, 2.0], Label::new(&Font::builtin(&atlas)?, 0))?;
    layer.set_text(score, 100)?;
    print_drawn(&mut layer)
}
