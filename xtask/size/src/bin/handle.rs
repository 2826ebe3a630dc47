//! Sprites by handle.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_store::Sprite;

fn main() -> Result {
    let mut layer = layer()?;
    let spare = layer.spawn(Sprite::container())?;
    layer.edit(spare)?.set_visible(false);
    layer.despawn(spare)?;
    print_drawn(&mut layer)
}
