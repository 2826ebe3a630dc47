//! A layer that is culled on the GPU.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_cull::{Culled, Culling};

pub(crate) fn main() -> Result {
    let mut layer = layer()?;
    layer.set_culling(Culling::Always);
    print_drawn(&mut layer)
}
