//! One layer in a window, steered by a gamepad.

use spriggan_engine_window::{Window, run};
use spriggan_size::{Result, layer};
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (mut layer, mut renderer) = (layer()?, SpriteRenderer::new());
    run(Window::default(), move |frame| {
        layer.edit(0)?.translate(frame.input().direction());
        Ok(frame.draw(&mut renderer, &mut layer)?)
    })
}
