//! Checking and building scenes of many sprites over 200 pictures.

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;
use spriggan_engine_core::{Color, Image};
use spriggan_scene_file::{Files, Stage};

fn loading(criterion: &mut Criterion) {
    let png =
        Image::from_fn([32, 32], |x, y| Color::rgb(8 * x as u8, 8 * y as u8, 0)).and_then(|image| image.encode_png());
    let png = png.expect("it encodes");
    for count in [1_000, 10_000] {
        let entity = |number: u32| {
            let frames = json!([{ "views": [{ "image": format!("{}.png", number % 200) }] }]);
            let billboard = ["cylindrical", "spherical", "fixed", "flat"][number as usize % 4];
            let opacity = if number.is_multiple_of(3) { 0.5 } else { 1.0 };
            json!({
                "name": format!("sprite {number}"),
                "transform": { "position": [number % 100, 0, number / 100] },
                "components": [{ "type": "sprite", "frames": frames, "billboard": billboard, "opacity": opacity }],
            })
        };
        let text = json!({ "version": 1, "entities": (0..count).map(entity).collect::<Vec<_>>() }).to_string();
        criterion.bench_function(&format!("{count} sprites"), |bencher| {
            let mut files = Files::from_fn(|_| Ok::<_, &str>(&png[..]));
            bencher.iter_with_large_drop(|| Stage::read(text.as_bytes(), &mut files).expect("it is a good scene"));
        });
    }
}

criterion_group!(benches, loading);
criterion_main!(benches);
