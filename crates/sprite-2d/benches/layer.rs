//! Measuring a layer, and taking points through a view.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::{Layer, View};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::Sprite;

fn points() -> Vec<Vec2> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..100_000).map(|_| Vec2::new(random.f32(), random.f32()) * 4096.0).collect()
}

fn bounds(criterion: &mut Criterion) {
    for (name, turn) in [("bounds/upright/100000", 0.0), ("bounds/turned/100000", 0.01)] {
        let sprite = |point: Vec2| Sprite::new(FrameId::SOLID).at(point).size([16.0, 16.0]).rotation(point.x * turn);
        let mut layer = Layer::new(&Atlas::new());
        layer.extend(points().into_iter().map(sprite)).expect("there is room");
        criterion.bench_function(name, |bencher| bencher.iter(|| black_box(&layer).bounds()));
    }
}

fn views(criterion: &mut Criterion) {
    let (view, points) = (black_box(View::at([300.0, 200.0]).zoom(2.0).rotation(0.3)), points());
    criterion.bench_function("to_screen/100000", |bencher| {
        bencher.iter(|| points.iter().map(|&point| view.to_screen(point)).collect::<Vec<_>>());
    });
    criterion.bench_function("to_world/100000", |bencher| {
        bencher.iter(|| points.iter().flat_map(|&point| view.to_world(point)).collect::<Vec<_>>());
    });
    criterion
        .bench_function("visible_bounds", |bencher| bencher.iter(|| black_box(view).visible_bounds([1920.0, 1080.0])));
}

criterion_group!(benches, bounds, views);
criterion_main!(benches);
