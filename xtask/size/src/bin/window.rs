//! One layer in a window, on X11 or Wayland.

use spriggan_engine_window::{Window, run};
use spriggan_size::{Result, layer};
use spriggan_sprite_renderer::SpriteRenderer;

pub(crate) fn main() -> Result {
    let mut layer = layer()?;
    let mut renderer = SpriteRenderer::new();
    run(Window::default(), move |frame| Ok(frame.draw(&mut renderer, &mut layer)?))
}
