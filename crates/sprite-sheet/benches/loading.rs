//! Reading a sheet and adding it to an atlas, at two sizes. Ten times the frames should take ten times as long.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use image::{Frame, Rgba, RgbaImage, codecs::gif::GifEncoder};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_sheet::{Files, read_into};

fn json(count: usize) -> String {
    let frame = |n| {
        format!(
            r#""hero/walk_{n:05}.png": {{"frame": {{"x": 1, "y": 2, "w": 10, "h": 12}}, "rotated": false, "trimmed": true,
            "spriteSourceSize": {{"x": 3, "y": 1, "w": 10, "h": 12}}, "sourceSize": {{"w": 16, "h": 16}}}}"#
        )
    };
    let names: Vec<_> = (0..count).map(|n| format!("hero/walk_{n:05}.png")).collect();
    let frames = (0..count).map(frame).collect::<Vec<_>>().join(",");
    format!(r#"{{"frames": {{{frames}}}, "animations": {{"walk": {names:?}}}, "meta": {{"image": "page.png"}}}}"#)
}

fn xml(count: usize) -> String {
    let frame = |n| {
        format!(
            r#"<SubTexture name="walk_{n:05}" x="1" y="2" width="10" height="12" frameX="-3" frameY="-1" frameWidth="16" frameHeight="16"/>"#
        )
    };
    format!(r#"<TextureAtlas imagePath="page.png">{}</TextureAtlas>"#, (0..count).map(frame).collect::<String>())
}

fn atlas(count: usize) -> String {
    let frame = |n| format!("walk\nbounds:1,2,10,12\noffsets:3,1,16,16\nindex:{n}\n");
    format!("page.png\nsize:16,16\n{}", (0..count).map(frame).collect::<String>())
}

fn loading(criterion: &mut Criterion) {
    for (format, write) in [("json", json as fn(usize) -> String), ("xml", xml), ("atlas", atlas)] {
        for count in [1000, 10_000] {
            criterion.bench_with_input(BenchmarkId::new(format, count), &write(count), |bencher, text| {
                let page = |_: &str| Image::from_fn([16, 16], |_, _| Color::WHITE);
                bencher.iter(|| {
                    read_into(&Atlas::new(), "page", text.as_bytes(), &mut Files::from_fn(page))
                        .expect("it is well formed")
                });
            });
        }
    }
}

/// Each frame is 32x32.
fn animations(criterion: &mut Criterion) {
    for count in [30, 300] {
        let frame = |n: u32| {
            Frame::new(RgbaImage::from_fn(32, 32, |x, y| Rgba([(x + n) as u8 & 0xf8, y as u8 & 0xf8, 0, 255])))
        };
        let mut gif = Vec::new();
        GifEncoder::new(&mut gif).encode_frames((0..count).map(frame)).expect("it is written to memory");
        criterion.bench_with_input(BenchmarkId::new("gif", count), &gif, |bencher, gif| {
            bencher
                .iter(|| read_into(&Atlas::new(), "walk", gif, &mut Files::embedded(&[])).expect("it is well formed"));
        });
    }
}

criterion_group!(benches, loading, animations);
criterion_main!(benches);
