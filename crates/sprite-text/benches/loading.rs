//! Reading a bitmap font, at two sizes. Ten times the glyphs should take ten times as long.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Files, Font};

/// The first of the CJK ideographs.
const FIRST: u16 = 0x4e00;

fn text(count: u16) -> Vec<u8> {
    let glyph = |id| format!("char id={id} x=1 y=2 width=10 height=12 xoffset=0 yoffset=1 xadvance=11 page=0\n");
    let glyphs: String = (FIRST..FIRST + count).map(glyph).collect();
    format!("common lineHeight=14\npage id=0 file=page.png\n{glyphs}").into_bytes()
}

fn json(count: u16) -> Vec<u8> {
    let glyph = |id| {
        format!(
            r#"{{"id": {id}, "x": 1, "y": 2, "width": 10, "height": 12, "xoffset": 0, "yoffset": 1, "xadvance": 11}}"#
        )
    };
    let glyphs = (FIRST..FIRST + count).map(glyph).collect::<Vec<_>>().join(",");
    format!(r#"{{"common": {{"lineHeight": 14}}, "pages": ["page.png"], "chars": [{glyphs}]}}"#).into_bytes()
}

fn binary(count: u16) -> Vec<u8> {
    let block = |kind: u8, bytes: &[u8]| [&[kind][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let glyphs = (FIRST..FIRST + count).flat_map(|id| [id, 0, 1, 2, 10, 12, 0, 1, 11, 0]).flat_map(u16::to_le_bytes);
    let common = [14, 0, 12, 0, 16, 0, 16, 0, 1, 0, 0, 0, 0, 0, 0];
    [b"BMF\x03".to_vec(), block(2, &common), block(3, b"page.png\0"), block(4, &glyphs.collect::<Vec<_>>())].concat()
}

fn loading(criterion: &mut Criterion) {
    for (form, write) in [("text", text as fn(u16) -> Vec<u8>), ("json", json), ("binary", binary)] {
        for count in [1000, 10_000] {
            criterion.bench_with_input(BenchmarkId::new(form, count), &write(count), |bencher, bytes| {
                let page = |_: &str| Image::from_fn([16, 16], |_, _| Color::WHITE);
                bencher.iter(|| {
                    Font::read_bitmap(&Atlas::new(), bytes, &mut Files::from_fn(page)).expect("it is well formed")
                });
            });
        }
    }
}

criterion_group!(benches, loading);
criterion_main!(benches);
