//! A dashed curve.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_shape::{Path2d, Shape, Shapes};

fn main() -> Result {
    let mut layer = layer()?;
    layer.add_shape([8.0, 8.0], &Shape::path(Path2d::new().quad_to([50.0, 0.0], [40.0, 40.0])).dashes([4.0]))?;
    print_drawn(&mut layer)
}
