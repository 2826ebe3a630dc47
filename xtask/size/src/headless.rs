use spriggan_engine_core::Gpu;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_renderer::SpriteRenderer;

use crate::{PICTURE_SIDE, Result, print};

/// Draws a layer with no window, and prints the picture.
pub fn print_drawn(layer: &mut Layer) -> Result {
    let mut renderer = SpriteRenderer::new();
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, layer))?.as_rgba())
}
