//! A group with a filter of the program's own.

use spriggan_engine_core::Gpu;
use spriggan_size::{PICTURE_SIDE, Result, layer, print};
use spriggan_sprite_filter::ShaderFilter;
use spriggan_sprite_group::Group;
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (mut layer, mut renderer) = (layer()?, SpriteRenderer::new());
    let filter = ShaderFilter::new("fn fragment(in: FilterFragment) -> vec4f { return in.color.bgra; }")?;
    let mut group = Group::new().with_filter(filter);
    print(
        Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, group.of(&mut layer)))?.as_rgba(),
    )
}
