//! Advancing emitters, on the CPU.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_particles::{Emitter, Particles};

fn particles(criterion: &mut Criterion) {
    for (name, emitters, rate) in
        [("particles/a million alive", 1, 500_000.0), ("particles/1,000 emitters", 1000, 60.0)]
    {
        let mut layer = Layer::new(&Atlas::new());
        for _ in 0..emitters {
            layer.spawn_emitter([0.0, 0.0], Emitter::default().rate(rate).lifetime(2.0).prewarm(2.0)).unwrap();
        }
        criterion.bench_function(name, |bencher| bencher.iter(|| layer.advance(Duration::from_secs(1) / 60)));
    }
}

criterion_group!(benches, particles);
criterion_main!(benches);
