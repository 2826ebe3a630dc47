//! Reading a Tiled map, at two sizes. Ten times the cells and objects should take ten times as long.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_tilemap::{Files, MapFile};

/// Each row has a tile object too.
const WIDTH: usize = 100;

fn cells(rows: usize) -> String {
    (0..rows * WIDTH).map(|cell| (1 + cell * 7 % 256).to_string()).collect::<Vec<_>>().join(",")
}

fn xml(rows: usize) -> String {
    let objects: String = (0..rows).map(|row| format!(r#"<object id="{row}" gid="3" x="8" y="{row}"/>"#)).collect();
    format!(
        r#"<map orientation="orthogonal" width="{WIDTH}" height="{rows}" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
        <layer><data encoding="csv">{}</data></layer><objectgroup>{objects}</objectgroup></map>"#,
        cells(rows)
    )
}

fn json(rows: usize) -> String {
    let objects: Vec<_> = (0..rows).map(|row| format!(r#"{{"id": {row}, "gid": 3, "x": 8, "y": {row}}}"#)).collect();
    format!(
        r#"{{"orientation": "orthogonal", "width": {WIDTH}, "height": {rows}, "tilewidth": 4, "tileheight": 4,
        "tilesets": [{{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "tiles.png"}}],
        "layers": [{{"type": "tilelayer", "data": [{}]}}, {{"type": "objectgroup", "objects": [{}]}}]}}"#,
        cells(rows),
        objects.join(",")
    )
}

fn loading(criterion: &mut Criterion) {
    for (format, write) in [("tmx", xml as fn(usize) -> String), ("tmj", json)] {
        for rows in [1000, 10_000] {
            criterion.bench_with_input(BenchmarkId::new(format, rows * WIDTH), &write(rows), |bencher, text| {
                let tiles = |_: &str| Image::from_fn([64, 64], |_, _| Color::WHITE);
                bencher.iter(|| {
                    MapFile::read(&Atlas::new(), "map", text.as_bytes(), &mut Files::from_fn(tiles))
                        .expect("it is well formed")
                });
            });
        }
    }
}

criterion_group!(benches, loading);
criterion_main!(benches);
