//! Loading pictures in the background, and what that leaves for the frame's own thread.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_assets::Assets;
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_atlas::Atlas;

fn loading(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let names: Vec<_> = (0..100).map(|number| format!("{number}.png")).collect();
    for (number, name) in (0..).zip(&names) {
        let picture = Image::from_fn([256, 256], |x, y| Color::hex(number * 997 + x * y)).expect("it is small");
        picture.save_png(folder.path().join(name)).expect("it can be written");
    }
    criterion.bench_function("images/100", |bencher| {
        bencher.iter(|| {
            let mut assets = Assets::new(&Atlas::new(), folder.path());
            let images: Vec<_> = names.iter().map(|name| assets.image(name)).collect();
            assert!(assets.wait().is_empty());
            images
        });
    });
    let mut idle = Assets::new(&Atlas::new(), folder.path());
    criterion.bench_function("update/idle", |bencher| bencher.iter(|| idle.update()));
}

criterion_group!(benches, loading);
criterion_main!(benches);
