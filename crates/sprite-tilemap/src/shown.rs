//! The chunks of a map that are sprites just now.

use std::time::Duration;

use spriggan_engine_core::{Color, Vec2, glam::IVec2};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::{Handle, Handles};
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{
    Tile, TileGrid, TileSet,
    cells::{Chunk, tiles_of},
    ranks::TileRanks,
};

/// What makes sprites of a map's tiles.
pub(crate) struct Brush<'a> {
    pub(crate) grid: &'a TileGrid,
    pub(crate) tiles: &'a TileSet,
    pub(crate) tint: Color,
    pub(crate) time: Duration,
    pub(crate) map_number: u64,
}

impl Brush<'_> {
    fn frame(&self, tile: Tile) -> Result<FrameId, SpriteError> {
        self.tiles.kind(tile).map_or(Ok(FrameId::EMPTY), |kind| kind.frame_at(self.time))
    }

    fn sprite(&self, cell: IVec2, tile: Tile, atlas: &Atlas) -> Result<Sprite, SpriteError> {
        let kind = self.tiles.kind(tile).ok_or(SpriteError::OutOfRange("tile's number"))?;
        let (frame, bounds) = (self.frame(tile)?, self.grid.bounds_of(cell));
        Ok(kind.sprite(tile, frame, kind.size_of(frame, atlas)?, Vec2::new(bounds.min.x, bounds.max.y), self.tint))
    }
}

#[derive(Debug)]
pub(crate) struct ShownChunk {
    pub(crate) sprites: Vec<(IVec2, Handle)>,
    /// Those that play a clip: where each is among `sprites`, and the frame that it shows.
    animated: Vec<(usize, Tile, FrameId)>,
    pub(crate) is_stale: bool,
}

impl ShownChunk {
    pub(crate) fn add<T: Default>(
        layer: &mut Layer<T>,
        at: IVec2,
        chunk: &Chunk,
        brush: &Brush<'_>,
    ) -> Result<Self, SpriteError> {
        let sprites = tiles_of(at, chunk).map(|(cell, tile)| brush.sprite(cell, tile, layer.atlas()));
        let sprites = sprites.collect::<Result<Vec<_>, _>>()?;
        let mut shown = Self { sprites: Vec::with_capacity(sprites.len()), animated: Vec::new(), is_stale: false };
        for (slot, (cell, tile)) in layer.extend(sprites)?.zip(tiles_of(at, chunk)) {
            layer.slots_mut().column_or_default::<TileRanks>().set(slot, brush.map_number, brush.grid.rank_of(cell));
            if brush.tiles.kind(tile).is_some_and(|kind| kind.clip.is_some()) {
                shown.animated.push((shown.sprites.len(), tile, brush.frame(tile)?));
            }
            shown.sprites.push((cell, layer.handle(slot)?));
        }
        Ok(shown)
    }

    /// Whether it needs no more than its clips brought up to date. The layer may have been cleared, or be another.
    pub(crate) fn is_current<T>(&self, layer: &Layer<T>) -> bool {
        !self.is_stale && self.sprites.first().is_none_or(|&(_, handle)| layer.contains(handle))
    }

    pub(crate) fn animate<T>(&mut self, layer: &mut Layer<T>, brush: &Brush<'_>) -> Result<(), SpriteError> {
        let mut last = None;
        for (place, tile, shown) in &mut self.animated {
            // Water lies in sheets.
            let frame = match last {
                Some((number, frame)) if number == tile.number() => frame,
                _ => last.insert((tile.number(), brush.frame(*tile)?)).1,
            };
            let (cell, handle) = self.sprites[*place];
            if std::mem::replace(shown, frame) != frame && layer.contains(handle) {
                let (new, old) = (brush.sprite(cell, *tile, layer.atlas())?, layer.get(handle)?);
                let new = new.tint(old.tint()).visible(old.is_visible());
                layer.edit(handle)?.set(new)?;
            }
        }
        Ok(())
    }

    pub(crate) fn remove<T>(&self, layer: &mut Layer<T>) {
        self.sprites.iter().rev().for_each(|&(_, handle)| drop(layer.remove(handle)));
    }
}
