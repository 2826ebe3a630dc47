//! One pick among many small sprites.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_sprite_2d::{Layer, View};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_picking::Picker;
use spriggan_sprite_store::{ScreenSize, Sprite};

fn pick(criterion: &mut Criterion) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || [random.f32() * 1920.0, random.f32() * 1080.0];
    for count in [10_000, 1_000_000] {
        let mut layer = Layer::new(&Atlas::new());
        layer.extend((0..count).map(|_| Sprite::new(FrameId::SOLID).at(point()).scale(4.0))).expect("there is room");
        criterion.bench_function(&format!("pick/{count}"), |bencher| {
            bencher.iter(|| Picker::through(View::IDENTITY).pick(point(), &layer));
        });
        layer.set_screen_size(ScreenSize::FIXED).expect("nothing is in its way");
        criterion.bench_function(&format!("pick/{count} of a fixed size"), |bencher| {
            bencher.iter(|| Picker::through(View::zoomed(100.0)).pick(point(), &layer));
        });
    }
}

criterion_group!(benches, pick);
criterion_main!(benches);
