//! The first frame of the TexturePacker sheet named on the command line, whose pages are PNG files.

use spriggan_size::{Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::Sprite;

fn main() -> Result {
    let atlas = Atlas::new();
    let sheet = spriggan_sprite_sheet::load_into(&atlas, std::env::args_os().nth(1).ok_or("name a sheet")?)?;
    let mut layer = Layer::new(&atlas);
    layer.add(Sprite::new(sheet.frame(0)?).at([32.0, 32.0]))?;
    print_drawn(&mut layer)
}
