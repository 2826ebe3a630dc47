//! A camera that follows a point far from the origin, and a pinned sprite.

use std::time::Duration;

use spriggan_engine_core::Gpu;
use spriggan_size::{PICTURE_SIDE, Result, layer, print};
use spriggan_sprite_camera::{CameraRig, Edge, Pins, Resolution};
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (mut layer, mut renderer) = (layer()?.with_origin([1e7, 0.0])?, SpriteRenderer::new());
    let mut camera = CameraRig::new(Resolution::extend([48.0, 48.0]))?.with_smoothing(0.1)?;
    camera.resize([PICTURE_SIDE as f32; 2], 1.0)?;
    camera.shake(1.0, 0.5)?;
    camera.follow([1e7 + 32.0, 32.0], Duration::from_millis(16))?;
    layer.pin(0, Edge::Center, [0.0, 0.0])?;
    layer.place_pins(camera.hud_bounds())?;
    renderer.set_screen(camera.screen());
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, &mut layer))?.as_rgba())
}
