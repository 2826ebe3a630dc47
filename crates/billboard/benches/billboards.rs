//! Adding and moving billboards. Those far from their system's origin need more than an `f32`.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_billboard::Billboards;
use spriggan_scene_node::Node;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::Sprite;

const COUNT: usize = 100_000;

fn field(spacing: f64) -> Billboards {
    let at = |index: usize| [index % 400, 0, index / 400].map(|cell| cell as f64 * spacing);
    let mut system = Billboards::new(&Atlas::new());
    system
        .extend((0..COUNT).map(|index| Sprite::new(FrameId::SOLID).size([1.0, 1.0]).at(at(index))))
        .expect("there is room");
    system
}

fn adding_and_moving(criterion: &mut Criterion) {
    for (name, spacing) in [("near", 0.1), ("far", 100_000.1)] {
        criterion.bench_function(&format!("add/{name}/{COUNT}"), |bencher| bencher.iter(|| field(spacing)));
        let (mut system, mut step) = (field(spacing), 0.01);
        criterion.bench_function(&format!("move/{name}/{COUNT}"), |bencher| {
            bencher.iter(|| {
                // To and fro, so that the near ones stay near.
                step = -step;
                (0..COUNT).for_each(|index| _ = system.edit(index).expect("it exists").translate([step, 0.0, 0.0]));
            });
        });
    }
}

fn following(criterion: &mut Criterion) {
    let (mut system, leaders) = (field(0.1), [(); 1000].map(|()| Node::new()));
    for (index, leader) in (0..10_000).zip(leaders.iter().cycle()) {
        system.follow(index, leader, [0.0, 2.0, 0.0]).expect("it exists");
    }
    criterion.bench_function("follow/still/10000", |bencher| bencher.iter(|| system.update_following()));
    let mut x = 1.0;
    criterion.bench_function("follow/moving/10000", |bencher| {
        bencher.iter(|| {
            x = -x;
            leaders.iter().for_each(|leader| leader.set_position([x, 0.0, 0.0]));
            system.update_following();
        });
    });
}

criterion_group!(benches, adding_and_moving, following);
criterion_main!(benches);
