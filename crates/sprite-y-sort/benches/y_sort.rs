//! What y-sorting adds to a frame on the CPU: finding the new keys, sorting, and staging the order for upload.

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Gpu, GpuError};
use spriggan_gpu_array::GpuArray;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_order::{SortMethod, Sorted};
use spriggan_sprite_store::Sprite;
use spriggan_sprite_y_sort::{YSort, YSorted};

fn slightly_moved(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let mut random = fastrand::Rng::with_seed(1);
    let mut layer = Layer::new(&Atlas::new());
    layer
        .extend((0..10_000).map(|_| Sprite::new(FrameId::SOLID).at([0.0, random.f32() * 1080.0])))
        .expect("there is room");
    layer
        .enable_y_sort(YSort::default())
        .and_then(|()| layer.set_sort_method(SortMethod::Cpu))
        .expect("it is unsorted");

    // Only a sort on the GPU reads the positions there.
    let unread = GpuArray::default().reserve(&gpu, 4).expect("there is room").clone();
    let mut frame = || -> Result<Duration, GpuError> {
        layer.columns_mut().positions.iter_mut().for_each(|position| position.y += random.f32() * 4.0 - 2.0);
        let (mut encoder, mut time) = (gpu.device().create_command_encoder(&Default::default()), Duration::ZERO);
        gpu.record(&mut encoder, |frame| {
            let start = Instant::now();
            layer.slots_mut().prepare_order(frame, &unread).map(|_| time = start.elapsed())
        })?;
        gpu.queue().submit([encoder.finish()]);
        gpu.wait().map(|()| time)
    };
    criterion.bench_function("slightly_moved/10000", |bencher| {
        bencher.iter_custom(|frames| (0..frames).map(|_| frame().expect("the device works")).sum());
    });
}

criterion_group!(benches, slightly_moved);
criterion_main!(benches);
