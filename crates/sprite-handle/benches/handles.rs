//! Each operation at sizes a thousand times apart, to show that only the cache tells them apart.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_store::Sprite;

fn handles(criterion: &mut Criterion) {
    let dot = Sprite::new(FrameId::SOLID);
    for count in [1_000, 1_000_000] {
        let mut layer = Layer::new(&Atlas::new());
        let mut handles: Vec<_> = (0..count).map(|_| layer.spawn(dot).expect("there is room")).collect();
        let mut turns = (0..count).cycle();
        criterion.bench_function(&format!("look_up/{count}"), |bencher| {
            bencher.iter(|| turns.next().map(|turn| layer.index_of(handles[turn])));
        });
        criterion.bench_with_input(BenchmarkId::new("despawn_and_spawn", count), &count, |bencher, _| {
            bencher.iter(|| {
                let handle = &mut handles[turns.next().unwrap_or(0)];
                layer.despawn(*handle).expect("it is this layer's");
                *handle = layer.spawn(dot).expect("there is room");
            });
        });
    }
}

criterion_group!(benches, handles);
criterion_main!(benches);
