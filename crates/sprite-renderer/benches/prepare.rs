//! The CPU's share of getting layers ready: finding changes, staging them, and binding.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{ColorSpace, Gpu, PassInfo, RenderingContext};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;

fn prepare(criterion: &mut Criterion) {
    let (gpu, atlas) = (Gpu::new().expect("there is an adapter"), Atlas::new());
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format());
    for (name, layer_count, count, moves_every) in [
        ("small_layers", 10, 100, Some(1)),
        ("still", 1, 1_000_000, None),
        ("sparse", 1, 1_000_000, Some(100)),
        ("moving", 1, 1_000_000, Some(1)),
    ] {
        let mut renderer = SpriteRenderer::new();
        let mut layers: Vec<_> = (0..layer_count).map(|_| Layer::new(&atlas)).collect();
        for layer in &mut layers {
            layer.extend((0..count).map(|_| Sprite::new(FrameId::SOLID))).expect("there is room");
        }
        let mut frame = || -> Duration {
            for (layer, step) in layers.iter_mut().filter_map(|layer| Some((layer, moves_every?))) {
                let mut positions = layer.columns_mut().positions;
                (0..count).step_by(step).for_each(|index| positions[index].x += 1.0);
            }
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let stats = gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, &mut layers));
            gpu.queue().submit([encoder.finish()]);
            gpu.wait().expect("the device works");
            stats.expect("the layers fit").prepare_time
        };
        frame();
        criterion.bench_function(name, |bencher| bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum()));
    }
}

criterion_group!(benches, prepare);
criterion_main!(benches);
