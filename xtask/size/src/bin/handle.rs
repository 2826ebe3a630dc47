//! Sprites by handle. It also shows that several pages draw without the feature `streaming`, which every test has.

use spriggan_size::{Result, layer_of_pages, print_drawn};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_store::Sprite;

fn main() -> Result {
    let mut layer = layer_of_pages()?;
    let spare = layer.spawn(Sprite::container())?;
    layer.edit(spare)?.set_visible(false);
    layer.despawn(spare)?;
    print_drawn(&mut layer)
}
