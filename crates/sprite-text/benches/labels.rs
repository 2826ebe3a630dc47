//! Laying out and rewriting labels in a bitmap font.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Files, Font, Label, Labels};

fn ascii_font(atlas: &Atlas) -> Font {
    let glyph = |id| format!("char id={id} x=1 y=2 width=10 height=12 xoffset=0 yoffset=1 xadvance=11 page=0\n");
    let text = format!("common lineHeight=14\npage id=0 file=page.png\n{}", (32..127).map(glyph).collect::<String>());
    let mut files = Files::from_fn(|_| Image::from_fn([16, 16], |_, _| Color::WHITE));
    Font::read_bitmap(atlas, text.as_bytes(), &mut files).expect("it is well formed")
}

fn paragraph(criterion: &mut Criterion) {
    let atlas = Atlas::new();
    let label = Label::new(&ascii_font(&atlas), "Pack my box with five dozen liquor jugs ".repeat(25)).wrap(400.0);
    criterion.bench_function("measure/1000_letters", |bencher| bencher.iter(|| label.measure().expect("it is valid")));
    criterion.bench_function("spawn/1000_letters", |bencher| {
        bencher.iter(|| Layer::new(&atlas).spawn_label([0.0, 0.0], label.clone()).expect("it is valid"));
    });
}

fn counters(criterion: &mut Criterion) {
    let atlas = Atlas::new();
    let (font, mut layer) = (ascii_font(&atlas), Layer::new(&atlas));
    let labels = [(); 1000].map(|()| layer.spawn_label([0.0, 0.0], Label::new(&font, 0)).expect("it is valid"));
    for (name, values) in [("unchanged", [1234, 1234]), ("same_length", [1234, 5678]), ("other_length", [12, 345_678])]
    {
        let mut values = values.into_iter().cycle();
        criterion.bench_function(&format!("set_text/{name}/1000"), |bencher| {
            bencher.iter(|| {
                let value = values.next().unwrap_or_default();
                labels.iter().for_each(|&label| layer.set_text(label, value).expect("it is a label"));
            });
        });
    }
}

criterion_group!(benches, paragraph, counters);
criterion_main!(benches);
