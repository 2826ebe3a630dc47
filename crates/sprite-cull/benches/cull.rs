//! Culling a world of which a hundredth is in view, until the GPU has finished. A view that stands still culls nothing anew.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{ColorSpace, Gpu, GpuOptions, PassInfo, RenderingContext, Vec2, wgpu};
use spriggan_sprite_2d::{Layer, View};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_cull::{Culled, Culling};
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;

const SCREEN: Vec2 = Vec2::new(1920.0, 1080.0);

fn world(count: usize) -> Layer {
    let (mut layer, mut random) = (Layer::new(&Atlas::new()), fastrand::Rng::with_seed(1));
    let points = (0..count).map(|_| Vec2::new(random.f32(), random.f32()) * SCREEN * 10.0);
    layer.extend(points.map(|point| Sprite::new(FrameId::SOLID).at(point).size([16.0, 16.0]))).expect("there is room");
    layer.set_culling(Culling::Always);
    layer
}

fn cull(criterion: &mut Criterion) {
    let webgl2 = GpuOptions::default().limits(wgpu::Limits::downlevel_webgl2_defaults());
    for (side, options) in [("gpu", GpuOptions::default()), ("cpu", webgl2)] {
        cull_on(criterion, side, &Gpu::with_options(&options).expect("there is an adapter"));
    }
}

fn cull_on(criterion: &mut Criterion, side: &str, gpu: &Gpu) {
    let pass = PassInfo::new(SCREEN.as_uvec2(), ColorSpace::Gamma.rgba8_format());
    for count in [100_000, 1_000_000] {
        let (mut layer, mut renderer, mut x) = (world(count), SpriteRenderer::new(), 0.0);
        for (name, speed) in [("panning", 3.0), ("still", 0.0)] {
            let mut frame = || {
                x = (x + speed) % SCREEN.x;
                renderer.set_camera(View::at([x, 0.0]));
                let mut encoder = gpu.device().create_command_encoder(&Default::default());
                gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, &mut layer)).expect("the layer fits");
                gpu.queue().submit([encoder.finish()]);
                gpu.wait().expect("the device works");
            };
            frame();
            criterion.bench_function(&format!("{side}/{name}/{count}"), |bencher| bencher.iter(&mut frame));
        }
    }
}

criterion_group! { name = benches; config = Criterion::default().sample_size(20); targets = cull }
criterion_main!(benches);
