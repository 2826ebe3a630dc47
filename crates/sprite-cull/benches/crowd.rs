//! Finding the hidden sprites of a crowd that fills the screen, until the GPU has finished. Nothing is drawn.

use std::error::Error;

use criterion::Criterion;
use spriggan_engine_core::{
    Color, ColorSpace, Gpu, Image, PassInfo, RenderingContext, UVec2, Vec2, wgpu::BufferUsages,
};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_cull::{Culled, Culling};
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;

const SCREEN: Vec2 = Vec2::new(960.0, 540.0);

fn main() -> Result<(), Box<dyn Error>> {
    let (mut criterion, gpu, atlas) =
        (Criterion::default().sample_size(10).configure_from_args(), Gpu::new()?, Atlas::new());
    let disc = Image::from_fn([32, 32], |x, y| {
        Color::WHITE.with_alpha(16.0 - UVec2::new(x, y).as_vec2().distance(Vec2::splat(15.5)))
    })?;
    let (disc, pass) =
        (Sprite::new(atlas.add_image(disc)?), PassInfo::new(SCREEN.as_uvec2(), ColorSpace::Gamma.rgba8_format()));
    for count in [100_000, 1_000_000] {
        let (mut layer, mut renderer, mut random) =
            (Layer::new(&atlas), SpriteRenderer::new(), fastrand::Rng::with_seed(1));
        layer.extend((0..count).map(|_| disc.at(Vec2::new(random.f32(), random.f32()) * SCREEN)))?;
        layer.set_culling(Culling::Full);
        let mut frame = |layer: &mut Layer| {
            if layer.position_buffer(&gpu).is_none() {
                layer.columns_mut().positions.reverse();
            }
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, layer)).expect("the layer fits");
            gpu.queue().submit([encoder.finish()]);
            gpu.wait().expect("the device works");
        };
        criterion.bench_function(&format!("uploaded/{count}"), |bencher| bencher.iter(|| frame(&mut layer)));

        let buffer = gpu.create_buffer("positions", 8 * count, BufferUsages::STORAGE | BufferUsages::COPY_DST)?;
        gpu.queue().write_buffer(&buffer, 0, bytemuck::cast_slice(layer.columns().positions));
        layer.set_position_buffer(&gpu, &buffer)?;
        criterion.bench_function(&format!("in a buffer/{count}"), |bencher| bencher.iter(|| frame(&mut layer)));
    }
    criterion.final_summary();
    Ok(())
}
