//! The solid cells of a tile map, drawn as the rectangles that they are merged into.

use spriggan_engine_core::Color;
use spriggan_size::{Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::Sprite;
use spriggan_sprite_tilemap::{Tile, TileGrid, TileMap, TileSet};

fn main() -> Result {
    let mut map = TileMap::new(TileGrid::orthogonal([8.0, 8.0])?, TileSet::from_frames([FrameId::SOLID]));
    for cell in (0..64).filter(|cell| cell % 5 != 0) {
        map.set([cell % 8, cell / 8], Tile::new(0))?;
    }
    let mut layer = Layer::new(&Atlas::new());
    for wall in map.solid_cells().rects {
        layer.add(Sprite::rect(wall.min, wall.size(), Color::WHITE))?;
    }
    print_drawn(&mut layer)
}
