//! Adding and removing a group among many.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::Sprite;
use spriggan_sprite_tree::Containers;

fn groups(criterion: &mut Criterion) {
    let spawn =
        |layer: &mut Layer| layer.spawn_group([0.0, 0.0], [Sprite::new(FrameId::SOLID); 3]).expect("there is room");
    for count in [1_000, 100_000] {
        let mut layer = Layer::new(&Atlas::new());
        let mut groups: Vec<_> = (0..count).map(|_| spawn(&mut layer)).collect();
        let mut turns = (0..count).cycle();
        criterion.bench_function(&format!("remove_and_spawn/{count}"), |bencher| {
            bencher.iter(|| {
                let group = &mut groups[turns.next().unwrap_or(0)];
                layer.remove(*group).expect("it is there");
                *group = spawn(&mut layer);
            });
        });
    }
}

criterion_group!(benches, groups);
criterion_main!(benches);
