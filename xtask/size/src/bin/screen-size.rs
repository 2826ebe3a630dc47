//! Sprites that keep their size on the screen.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_store::ScreenSize;

fn main() -> Result {
    let mut layer = layer()?;
    layer.set_screen_size(ScreenSize::FIXED)?;
    print_drawn(&mut layer)
}
