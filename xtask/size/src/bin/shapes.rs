//! A rounded rectangle with a gradient and a stroke.

use spriggan_engine_core::Color;
use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_shape::{Gradient, Shape, Shapes};

fn main() -> Result {
    let (mut layer, face) = (layer()?, Gradient::linear([0.0, -8.0], [0.0, 8.0], [Color::WHITE, Color::BLACK]));
    layer.add_shape([32.0, 32.0], &Shape::rect([40.0, 16.0]).rounded(4.0).fill(face).stroke(2.0, Color::WHITE))?;
    print_drawn(&mut layer)
}
