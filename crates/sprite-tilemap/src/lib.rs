//! Tile maps. A [`TileMap`] is a grid of numbers, and only the part of it that is in view becomes sprites: ordinary ones,
//! in any layer, where they sort, pick and clip like the rest.
//!
//! ```
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_2d::{Layer, Rect};
//! use spriggan_sprite_atlas::{Atlas, Grid};
//! use spriggan_sprite_tilemap::{Tile, TileGrid, TileMap, TileSet};
//!
//! let atlas = Atlas::new();
//! let cells = atlas.add_grid(Image::from_fn([32, 16], |_, _| Color::WHITE)?, Grid::new([16, 16]))?;
//! let mut map = TileMap::new(TileGrid::orthogonal([16.0, 16.0])?, TileSet::from_frames(cells.frames()));
//! map.set([2, 1], Tile::new(0))?;
//! map.set([5000, 1], Tile::new(1))?;
//!
//! let mut layer = Layer::new(&atlas);
//! map.show(&mut layer, Rect::new([0.0, 0.0], [320.0, 180.0]))?;
//! assert_eq!(layer.len(), 1);
//! assert_eq!(map.get(map.cell_at([40.0, 20.0])), Tile::new(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Level`] is what an editor saves: layers of tiles, objects and pictures, each with a sprite layer of its own.
//!
//! | Feature | Reads |
//! |---|---|
//! | `tiled` | Tiled's maps, worlds, tile sets and templates, in XML and in JSON |
//! | `ldtk` | LDtk's projects, with their levels inside or apart |
//!
//! The feature `solids` adds what is solid, as rectangles and outlines, and `companions` the normal and emissive maps of Tiled's tile sets.

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(unused, reason = "each reader uses its own part"))]

mod cells;
mod grid;
mod int_grid;
mod level;
mod level_layer;
mod map;
mod object;
mod property;
mod ranks;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod read;
mod shown;
#[cfg(feature = "solids")]
mod solids;
#[cfg(test)]
mod tests;
mod tile;
mod tile_set;

pub use spriggan_engine_core::glam::IVec2;

#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use crate::read::*;
#[cfg(feature = "solids")]
pub use crate::solids::Solids;
pub use crate::{
    grid::{Stagger, TileGrid},
    int_grid::UnknownValue,
    level::{Level, Neighbour, Side},
    level_layer::{LayerPicture, LevelLayer},
    map::TileMap,
    object::{MapObject, Shape},
    property::{Properties, Property},
    tile::Tile,
    tile_set::{TileKind, TileSet},
};
