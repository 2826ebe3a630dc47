//! The CPU's share of keeping 100,000 sprites in order of z: a few edits mend the order, and many make it anew.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{ColorSpace, Gpu, PassInfo, RenderingContext};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_order::{SortMethod, Sorted};
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;
use spriggan_sprite_z_order::{ZOrder, ZOrdered};

const COUNT: usize = 100_000;

fn prepare(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format());
    for (name, edits) in [("still", 0), ("ten_changed", 10), ("all_changed", COUNT)] {
        let (mut layer, mut random) = (Layer::new(&Atlas::new()), fastrand::Rng::with_seed(1));
        layer
            .enable_z_order(ZOrder::Sorted)
            .and_then(|()| layer.set_sort_method(SortMethod::Cpu))
            .expect("it is unsorted");
        layer.extend((0..COUNT).map(|_| Sprite::new(FrameId::SOLID).z(random.f32()))).expect("there is room");

        let mut renderer = SpriteRenderer::new();
        let mut frame = || -> Duration {
            (0..edits).for_each(|edit| _ = layer.edit(edit * (COUNT / edits)).expect("it exists").set_z(random.f32()));
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let stats = gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, &mut layer));
            gpu.queue().submit([encoder.finish()]);
            gpu.wait().expect("the device works");
            stats.expect("it can be drawn").prepare_time
        };
        frame();
        criterion.bench_function(name, |bencher| bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum()));
    }
}

criterion_group!(benches, prepare);
criterion_main!(benches);
