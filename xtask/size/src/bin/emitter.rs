//! Particles.

use std::time::Duration;

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_particles::{Emitter, Particles};

fn main() -> Result {
    let mut layer = layer()?;
    let sparks = Emitter::new(layer.get(0)?.frame()).rate(40.0).speed(10.0..40.0).sizes([1.0, 0.0]);
    layer.spawn_emitter([32.0, 32.0], sparks)?;
    layer.advance(Duration::from_millis(500));
    print_drawn(&mut layer)
}
