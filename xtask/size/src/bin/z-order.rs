//! A layer ordered by z, with a sort and a depth buffer.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_z_order::{ZOrder, ZOrdered};

fn main() -> Result {
    let mut layer = layer()?;
    layer.enable_z_order(ZOrder::Hybrid)?;
    print_drawn(&mut layer)
}
