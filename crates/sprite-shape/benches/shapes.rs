//! Adding and changing shapes, on the CPU.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::Color;
use spriggan_sprite_shape::Sketch;

fn shapes(criterion: &mut Criterion) {
    let mut sketch = Sketch::new();
    criterion.bench_function("shapes/sketch 1,000 circles", |bencher| {
        bencher.iter(|| {
            sketch.clear();
            (0..1000).try_for_each(|number| sketch.circle([number as f32, 0.0], 8.0, Color::WHITE))
        });
    });

    #[cfg(feature = "paths")]
    {
        use spriggan_sprite_shape::{Join, Shape, Shapes};

        let wave = (0..1000).map(|x| [x as f32, (x as f32 / 9.0).sin() * 80.0]);
        let chart = Shape::polyline(wave).stroke(3.0, Color::WHITE).join(Join::Round);
        let line = sketch.add_shape([0.0, 0.0], &chart).unwrap();
        criterion
            .bench_function("shapes/stroke 1,000 points", |bencher| bencher.iter(|| sketch.set_shape(line, &chart)));
    }
}

criterion_group!(benches, shapes);
criterion_main!(benches);
