//! The first layer of the Tiled map named on the command line, whose pictures are PNG or Aseprite files.

use spriggan_size::{Result, print_drawn};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_tilemap::Level;

fn main() -> Result {
    let mut level = Level::load(&Atlas::new(), std::env::args_os().nth(1).ok_or("name a map")?)?;
    level.show(level.bounds)?;
    print_drawn(&mut level.layers.first_mut().ok_or("it has no layers")?.sprites)
}
