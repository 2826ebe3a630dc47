//! A flash and a dissolve.

use std::time::Duration;

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_effects::{Affect, Dissolve, Flash};

fn main() -> Result {
    let mut layer = layer()?;
    layer.edit(0)?.flash(Flash::WHITE)?.dissolve(Dissolve::default())?;
    layer.advance(Duration::from_secs(1));
    print_drawn(&mut layer)
}
