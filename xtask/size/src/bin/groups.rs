//! A masked group with a bloom.

use spriggan_engine_core::Gpu;
use spriggan_size::{PICTURE_SIDE, Result, layer, print};
use spriggan_sprite_filter::Bloom;
use spriggan_sprite_group::{Group, Mask};
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (mut layer, mut renderer) = (layer()?, SpriteRenderer::new());
    let mut group = Group::new().with_filter(Bloom::default()).with_mask(Mask::circle([32.0, 32.0], 30.0));
    print(
        Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, group.of(&mut layer)))?.as_rgba(),
    )
}
