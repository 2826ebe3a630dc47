use spriggan_engine_core::Gpu;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_renderer::SpriteRenderer;

use crate::{PICTURE_SIDE, Result, print};

/// Draws a layer with no window, and prints the picture.
pub fn print_drawn(layer: &mut Layer) -> Result {
    print_drawn_on(&Gpu::new()?, layer)
}

/// The same, on a device that the program has.
#[inline]
pub fn print_drawn_on(gpu: &Gpu, layer: &mut Layer) -> Result {
    let mut renderer = SpriteRenderer::new();
    print(gpu.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, layer))?.as_rgba())
}
