//! Shaping, styling and decluttering TrueType labels. Ten times the work should take ten times as long.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::Color;
use spriggan_sprite_2d::{Layer, View};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Font, Label, Labels, MapLabel, MapLabels, TrueTypeOptions};

fn sans(atlas: &Atlas) -> Font {
    Font::truetype(atlas, [dejavu::sans::regular()], TrueTypeOptions::default()).expect("it is a font")
}

fn markup(criterion: &mut Criterion) {
    let atlas = Atlas::new();
    let font = sans(&atlas);
    for letters in [1000, 10_000] {
        let markup = "Pack my [b]box[/] with [gold]five[/] dozen liquor jugs ".repeat(letters / 40);
        criterion.bench_function(&format!("markup_and_spawn/{letters}"), |bencher| {
            bencher.iter(|| {
                let label = Label::markup(&font, &markup, &[]).expect("it is well formed");
                Layer::new(&atlas)
                    .spawn_label([0.0; 2], label.wrap(400.0).outline(1.0, Color::BLACK))
                    .expect("it is valid")
            });
        });
    }
}

fn first_use(criterion: &mut Criterion) {
    criterion.bench_function("first_use/94_glyphs", |bencher| {
        bencher.iter(|| {
            let atlas = Atlas::new();
            Layer::new(&atlas)
                .spawn_label([0.0; 2], Label::new(&sans(&atlas), String::from_iter('!'..='~')))
                .expect("it is valid")
        });
    });
}

fn map(criterion: &mut Criterion) {
    for count in [10_000, 100_000] {
        let atlas = Atlas::new();
        let (font, mut labels) = (sans(&atlas), MapLabels::new(&atlas));
        for number in 0..count {
            let position =
                [0.754_877_7, 0.569_840_3].map(|step: f64| (f64::from(number) * step).fract() as f32 * 2000.0);
            labels
                .add(MapLabel::new(position, Label::new(&font, number)).priority(number as f32))
                .expect("it is valid");
        }
        let mut views = (0..100).map(|step| View::at([step as f32, 0.0])).cycle();
        criterion.bench_function(&format!("map_pan/{count}"), |bencher| {
            bencher
                .iter(|| labels.update(views.next().unwrap_or_default(), [1920.0, 1080.0], Duration::from_millis(16)));
        });
    }
}

criterion_group!(benches, markup, first_use, map);
criterion_main!(benches);
