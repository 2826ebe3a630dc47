//! Reading a map, at two sizes. Ten times the cells and objects should take ten times as long.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_tilemap::{Files, MapFile};

/// Each row has an object too.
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

fn ldtk(rows: usize) -> String {
    let tile = |cell: usize| {
        let [x, y, id] = [cell % WIDTH * 4, cell / WIDTH * 4, cell * 7 % 256];
        format!(r#"{{"px": [{x}, {y}], "src": [{}, {}], "f": 0, "t": {id}}}"#, id % 16 * 4, id / 16 * 4)
    };
    let entity = |row| {
        format!(
            r#"{{"__identifier": "Coin", "__pivot": [0, 0], "px": [8, {row}], "width": 4, "height": 4, "fieldInstances": []}}"#
        )
    };
    let layer = |kind, tiles: Vec<String>, entities: Vec<String>| {
        format!(
            r#"{{"__identifier": "{kind}", "__type": "{kind}", "__cWid": {WIDTH}, "__gridSize": 4, "__opacity": 1,
            "__tilesetDefUid": 2, "layerDefUid": 1, "gridTiles": [{}], "autoLayerTiles": [], "entityInstances": [{}]}}"#,
            tiles.join(","),
            entities.join(",")
        )
    };
    format!(
        r#"{{"jsonVersion": "1.5.3",
        "defs": {{"layers": [{{"uid": 1}}],
        "tilesets": [{{"uid": 2, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 4}}]}},
        "levels": [{{"identifier": "Field", "pxWid": {}, "pxHei": {}, "layerInstances": [{}, {}]}}]}}"#,
        WIDTH * 4,
        rows * 4,
        layer("Entities", Vec::new(), (0..rows).map(entity).collect()),
        layer("Tiles", (0..rows * WIDTH).map(tile).collect(), Vec::new())
    )
}

fn loading(criterion: &mut Criterion) {
    for (format, write) in [("tmx", xml as fn(usize) -> String), ("tmj", json), ("ldtk", ldtk)] {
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
