//! The index API, over 100,000 sprites.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Sprite, SpriteError};

const COUNT: usize = 100_000;

fn store(criterion: &mut Criterion) {
    let sprite = Sprite::new(FrameId::SOLID);
    let full = || {
        let mut layer = Layer::new(&Atlas::new());
        layer.extend((0..COUNT).map(|_| sprite)).expect("there is room");
        layer
    };
    let mut group = criterion.benchmark_group("store");
    group.throughput(Throughput::Elements(COUNT as u64));
    let mut bench = |name, work: &dyn Fn(&mut Layer) -> Result<(), SpriteError>| {
        group.bench_function(name, |bencher| bencher.iter_batched_ref(full, work, BatchSize::LargeInput));
    };

    bench("add", &|layer| {
        layer.clear();
        (0..COUNT).try_for_each(|_| layer.add(sprite).map(drop))
    });
    bench("extend", &|layer| {
        layer.clear();
        layer.extend((0..COUNT).map(|_| sprite)).map(drop)
    });
    bench("edit", &|layer| (0..COUNT).try_for_each(|i| layer.edit(i).map(|mut each| _ = each.set_position(Vec2::ONE))));
    bench("columns", &|layer| {
        layer.columns_mut().positions.iter_mut().for_each(|position| *position += Vec2::ONE);
        Ok(())
    });
    bench("remove", &|layer| (0..COUNT).try_for_each(|_| layer.remove(0)));
    bench("retain", &|layer| {
        layer.retain(|sprite| sprite.index() % 2 == 0);
        Ok(())
    });
}

criterion_group!(benches, store);
criterion_main!(benches);
