//! A light, and a box that casts a soft shadow.

use spriggan_engine_core::Gpu;
use spriggan_size::{PICTURE_SIDE, Result, layer, print};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_light::{Light2d, Lights, Occluder, Shadows};
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (mut layer, mut renderer, mut lights) = (layer()?, SpriteRenderer::new(), Lights::new());
    lights.add(Light2d::point([8.0, 8.0], 90.0).shadows(Shadows::Soft(4.0)))?;
    lights.add_occluder(Occluder::rect(Rect::new([20.0, 20.0], [8.0, 8.0])))?;
    print(
        Gpu::new()?
            .render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, lights.on(&mut layer)))?
            .as_rgba(),
    )
}
