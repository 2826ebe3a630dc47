//! Filling an atlas: from a grid, a frame at a time, by name, and by packing loose pictures.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image, PixelRect};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Grid, Packer};

fn adding(criterion: &mut Criterion) {
    let page = Image::from_fn([400, 400], |_, _| Color::WHITE).expect("it is small");
    let cells = || (0..10_000).map(|cell| AtlasFrame::new(PixelRect::new([cell % 100 * 4, cell / 100 * 4], [4, 4])));
    let mut bench = |name, add: &dyn Fn(&Atlas, Image)| {
        criterion.bench_function(name, |bencher| {
            bencher.iter_batched(|| page.clone(), |page| add(&Atlas::new(), page), BatchSize::LargeInput);
        });
    };
    bench("add_grid/10000", &|atlas, page| _ = atlas.add_grid(page, Grid::new([4, 4])).expect("the cells fit"));
    bench("add_frame/10000", &|atlas, page| {
        atlas.add_image(page).expect("it has pixels");
        cells().for_each(|cell| _ = atlas.add_frame(cell).expect("the cell fits"));
    });
    bench("add_sheet/10000", &|atlas, page| {
        let named = cells().enumerate().map(|(number, cell)| (format!("walk_{number}"), cell));
        atlas.add_sheet([page], named).expect("the cells fit");
    });
}

fn packing(criterion: &mut Criterion) {
    // Each has a clear margin to trim, and no two are alike.
    let picture = |number: u32| {
        let color = Color::hex(number);
        Image::from_fn([8 + number * 7 % 41, 8 + number * 11 % 37], |x, y| {
            if x.min(y) < 2 { Color::TRANSPARENT } else { color }
        })
    };
    let pictures: Vec<_> = (0..1000).map(|number| picture(number).expect("it is small")).collect();
    criterion.bench_function("pack/together/1000", |bencher| {
        bencher.iter(|| Packer::new(&Atlas::new()).add_all(&pictures).expect("they fit"));
    });
    criterion.bench_function("pack/one_by_one/1000", |bencher| {
        bencher.iter(|| {
            let mut packer = Packer::new(&Atlas::new());
            pictures.iter().for_each(|picture| _ = packer.add(picture).expect("it fits"));
        });
    });
}

criterion_group!(benches, adding, packing);
criterion_main!(benches);
