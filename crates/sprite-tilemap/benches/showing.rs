//! Keeping a screen of 16-pixel tiles up to date, in a map of 512 by 512.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_2d::{Layer, Rect};
use spriggan_sprite_atlas::{Atlas, Grid};
use spriggan_sprite_tilemap::{Tile, TileGrid, TileMap, TileSet};

const SIDE: i32 = 512;

fn showing(criterion: &mut Criterion) {
    let (atlas, page) = (Atlas::new(), Image::from_fn([64, 64], |_, _| Color::WHITE).expect("it is small"));
    let cells = atlas.add_grid(page, Grid::new([16, 16])).expect("the cells fit");
    let grid = TileGrid::orthogonal([16.0, 16.0]).expect("its cells have an area");
    let mut map = TileMap::new(grid, TileSet::from_frames(cells.frames()));
    for cell in 0..SIDE * SIDE {
        map.set([cell % SIDE, cell / SIDE], Tile::new(cell as u32 % 16)).expect("the tile is in the set");
    }

    #[cfg(feature = "solids")]
    criterion.bench_function("merging two cells in three", |bencher| {
        bencher.iter(|| map.cells_where(|cell, _| (cell.x / 2 + cell.y / 3) % 3 != 0));
    });

    let mut layer = Layer::new(&atlas);
    for (name, pixels_a_frame, edits) in
        [("still", 0, 0), ("scrolling", 8, 0), ("jumping", 3000, 0), ("editing", 0, 100)]
    {
        let mut frame = 0_u32;
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                frame = (frame + 1) % 6000;
                for column in 0..edits {
                    map.set([column, column / 2], Tile::new(frame % 16)).expect("the tile is in the set");
                }
                let visible = Rect::new([(frame * pixels_a_frame % 6000) as f32, 0.0], [1920.0, 1080.0]);
                map.show(&mut layer, visible).expect("there is room");
            });
        });
    }
}

criterion_group!(benches, showing);
criterion_main!(benches);
