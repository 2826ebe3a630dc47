//! Sprites in a container.

use spriggan_size::{Result, SPRITES, layer, print_drawn};
use spriggan_sprite_tree::Containers;

fn main() -> Result {
    let mut layer = layer()?;
    let group = layer.spawn_group([0.0, 0.0], [])?;
    (0..SPRITES.len()).try_for_each(|sprite| layer.set_parent(sprite, group))?;
    print_drawn(&mut layer)
}
