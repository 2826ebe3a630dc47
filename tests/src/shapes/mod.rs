//! Circles, rectangles, lines and paths.

mod as_sprites;
mod coverage;
mod skia;

use crate::support::*;

fn showing_shape(position: [f32; 2], shape: &Shape) -> Layer {
    let mut layer = Layer::new(&Atlas::new());
    layer.add_shape(position, shape).unwrap();
    layer
}

/// How many pixels' worth of white there is, over black.
fn covered(image: &Image) -> f32 {
    image.pixels().iter().map(|color| u32::from(color.r)).sum::<u32>() as f32 / 255.0
}
