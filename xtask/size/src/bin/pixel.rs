//! Pixel art through a pixel-perfect camera, snapped and with smooth pixels.

use spriggan_engine_core::Gpu;
use spriggan_size::{PICTURE_SIDE, Result, layer, print};
use spriggan_sprite_pixel::{PixelArt, PixelCamera, SnapToUnits};
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (mut layer, mut renderer) = (layer()?, SpriteRenderer::new());
    layer.set_snaps_to_units(true);
    layer.set_smooth_pixels(true);
    renderer.set_screen(PixelCamera::new([30, 20]).centered_on([32.0, 32.0]).screen([PICTURE_SIDE as f32; 2]));
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, &mut layer))?.as_rgba())
}
