//! LDtk lists tiles, which may be off their cells, faded, and several deep. Those become kinds, and stacked maps.

use std::collections::HashMap;

use spriggan_engine_core::{UVec2, Vec2, glam::IVec2};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, FrameId};
use spriggan_sprite_store::Flip;

use super::schema;
use crate::{MapFault, Property, Tile, TileGrid, TileKind, TileMap, TileSet};

/// A tile of one picture, at an offset from its cell and an opacity, as their bits.
type Look = (i64, [u32; 2], [u32; 3]);

pub(super) struct Kinds<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) set: TileSet,
    frames: HashMap<(i64, [u32; 2]), FrameId>,
    tiles: HashMap<Look, Tile>,
}

/// Each tile with its cell, and how many of the layer's maps must be behind it.
pub(super) type Placed = Vec<(usize, IVec2, Tile)>;

impl<'a> Kinds<'a> {
    pub(super) fn new(atlas: &'a Atlas) -> Self {
        Self { atlas, set: TileSet::new(), frames: HashMap::new(), tiles: HashMap::new() }
    }

    pub(super) fn place(
        &mut self,
        layer: &schema::Layer,
        set: &schema::Tileset,
        picture: AtlasFrame,
        pivot: Vec2,
    ) -> Result<Placed, MapFault> {
        let (cell_size, size) = (f32::from(layer.cell), f32::from(set.tile_grid_size));
        if size > 64.0 * cell_size {
            return Err(MapFault::invalid("its tiles are over 64 cells across"));
        }
        let mut depths = HashMap::<IVec2, usize>::new();
        let place = |tile: &schema::Tile| {
            let corner = IVec2::from(tile.px).as_vec2() + pivot * (cell_size - size);
            let [first, last] = [corner, corner + size - 1.0].map(|point| (point / cell_size).floor().as_ivec2());
            let covered = || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
            let depth = covered().filter_map(|cell| depths.get(&cell)).max().copied().unwrap_or(0);
            depths.extend(covered().map(|cell| (cell, depth + 1)));
            let offset = corner - first.as_vec2() * cell_size + Vec2::Y * (size - cell_size);
            let flip = Flip { x: tile.f & 1 != 0, y: tile.f & 2 != 0, diagonal: false };
            Ok((depth, first, self.kind(tile, set, picture, offset)?.flipped(flip)))
        };
        layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).map(place).collect()
    }

    fn kind(
        &mut self,
        tile: &schema::Tile,
        set: &schema::Tileset,
        picture: AtlasFrame,
        offset: Vec2,
    ) -> Result<Tile, MapFault> {
        let opacity = tile.a.unwrap_or(1.0);
        let look = (set.uid, tile.src, [offset.x, offset.y, opacity].map(f32::to_bits));
        if let Some(&known) = self.tiles.get(&look) {
            return Ok(known);
        }
        let (corner, size) = (UVec2::from(tile.src), UVec2::splat(set.tile_grid_size.into()));
        if corner.cmpge(picture.source_size).any() {
            return Err(MapFault::invalid(format!("the picture of {:?} has no tile at {corner}", set.identifier)));
        }
        let frame = match self.frames.get(&(set.uid, tile.src)) {
            Some(&frame) => frame,
            None => *self
                .frames
                .entry((set.uid, tile.src))
                .or_insert(self.atlas.add_frame(picture.cropped(corner.as_vec2(), size))?),
        };
        let mut kind = TileKind { opacity, ..TileKind::from(frame).offset(offset) };
        let data = set.custom_data.iter().filter(|data| data.tile_id == tile.t);
        kind.properties.extend(data.map(|data| ("data".into(), Property::Text(data.data.clone()))));
        let tags = set.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&tile.t));
        kind.properties.extend(tags.map(|tag| (tag.enum_value_id.clone(), Property::Bool(true))));
        Ok(*self.tiles.entry(look).or_insert(self.set.add(kind)))
    }
}

pub(super) fn stack(placed: Placed, grid: TileGrid, set: &TileSet) -> Result<Vec<TileMap>, MapFault> {
    let mut maps = vec![TileMap::new(grid, set.clone())];
    for (depth, cell, tile) in placed {
        maps.resize_with(maps.len().max(depth + 1), || TileMap::new(grid, set.clone()));
        maps[depth].set(cell, tile)?;
    }
    Ok(maps)
}
