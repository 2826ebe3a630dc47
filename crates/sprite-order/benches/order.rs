//! What an edit costs a sorted order on the CPU. Mending should cost about the same among few sprites as among many.

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use spriggan_engine_core::Gpu;
use spriggan_gpu_array::GpuArray;
use spriggan_sprite_2d::{Flat, Layer, LayerSlots};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_order::{SortKey, SortMethod, Sorted, SortedOrder, update_keys};
use spriggan_sprite_store::{Changes, Cursor, Sprite};

#[derive(Debug)]
struct LeftToRight;

impl SortKey<Flat> for LeftToRight {
    fn name(&self) -> &'static str {
        "x-sort"
    }

    fn changes<'a>(&self, slots: &'a LayerSlots, cursor: &mut Cursor) -> Option<Changes<'a>> {
        Some(slots.positions().changes_since(cursor))
    }

    fn update(&self, slots: &LayerSlots, start: usize, keys: &mut [u32]) {
        update_keys(keys, slots.positions()[start..].iter().map(|position| position.x));
    }
}

fn sprite(random: &mut Rng) -> Sprite {
    Sprite::new(FrameId::SOLID).at([random.f32(), 0.0])
}

fn move_one(layer: &mut Layer, random: &mut Rng) {
    let slot = random.usize(..layer.len());
    layer.columns_mut().positions[slot].x = random.f32();
}

fn replace_one(layer: &mut Layer, random: &mut Rng) {
    let slot = random.usize(..layer.len());
    layer.remove(slot).expect("it exists");
    layer.add(sprite(random)).expect("there is room");
}

fn edits(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    for count in [10_000, 100_000] {
        for (name, edit) in [("move_one", move_one as fn(&mut Layer, &mut Rng)), ("replace_one", replace_one)] {
            let (mut layer, mut random) = (Layer::new(&Atlas::new()), Rng::with_seed(1));
            SortedOrder::set_key(layer.slots_mut(), LeftToRight).expect("it is unsorted");
            layer.set_sort_method(SortMethod::Cpu).expect("it is sorted");
            layer.extend((0..count).map(|_| sprite(&mut random))).expect("there is room");

            // Only a sort on the GPU reads the positions there.
            let unread = GpuArray::default().reserve(&gpu, 4).expect("there is room").clone();
            let mut frame = || {
                let (mut encoder, mut time) =
                    (gpu.device().create_command_encoder(&Default::default()), Duration::ZERO);
                let recorded = gpu.record(&mut encoder, |frame| {
                    let start = Instant::now();
                    edit(&mut layer, &mut random);
                    layer.slots_mut().prepare_order(frame, &unread).map(|_| time = start.elapsed())
                });
                gpu.queue().submit([encoder.finish()]);
                recorded.and_then(|_| gpu.wait()).expect("the device works");
                time
            };
            frame();
            criterion.bench_function(&format!("{name}/{count}"), |bencher| {
                bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum());
            });
        }
    }
}

criterion_group!(benches, edits);
criterion_main!(benches);
