//! A tile map that is made in code.

use spriggan_engine_core::Image;
use spriggan_size::{FRAME_SIDE, PAGE_SIZE, PICTURE_SIDE, Result, page, print_drawn};
use spriggan_sprite_2d::{Layer, Rect};
use spriggan_sprite_atlas::{Atlas, Grid, Sampling};
use spriggan_sprite_tilemap::{Tile, TileGrid, TileMap, TileSet};

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sheet = atlas.add_grid(Image::from_rgba(PAGE_SIZE, page())?, Grid::new([FRAME_SIDE; 2]))?;
    let mut map = TileMap::new(TileGrid::orthogonal([FRAME_SIDE as f32; 2])?, TileSet::from_frames(sheet.frames()));
    for cell in 0..64 {
        map.set([cell % 8, cell / 8], Tile::new(cell as u32 % 3))?;
    }
    let mut layer = Layer::new(&atlas);
    map.show(&mut layer, Rect::new([0.0, 0.0], [PICTURE_SIDE as f32; 2]))?;
    print_drawn(&mut layer)
}
