//! Making and resizing 1,000 panels. Those that are tiled gain and lose sprites as they do.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, Borders};
use spriggan_sprite_panel::{Panel, Panels};

fn panels(criterion: &mut Criterion) {
    let (atlas, page) = (Atlas::new(), Image::from_fn([24, 24], |_, _| Color::WHITE).expect("it is small"));
    let paper = atlas.add_image(page).expect("it has pixels");
    for (name, tiled) in [("stretched", false), ("tiled", true)] {
        let panel = Panel::new(paper, [100.0, 30.0]).borders(Borders::all(4)).tiled(tiled);
        let spawn = || {
            let mut layer = Layer::new(&atlas);
            let handles = [(); 1000].map(|()| layer.spawn_panel([0.0, 0.0], panel).expect("it has borders"));
            (layer, handles)
        };
        criterion.bench_function(&format!("spawn/{name}"), |bencher| bencher.iter(spawn));

        let ((mut layer, handles), mut width) = (spawn(), 100.0);
        criterion.bench_function(&format!("resize/{name}"), |bencher| {
            bencher.iter(|| {
                width = 250.0 - width;
                handles.iter().for_each(|&panel| layer.set_panel_size(panel, [width, 30.0]).expect("it is a panel"));
            });
        });
    }
}

criterion_group!(benches, panels);
criterion_main!(benches);
