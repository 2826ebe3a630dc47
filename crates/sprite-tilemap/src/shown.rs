//! The cells of a map that are sprites of one layer just now.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Arc, Weak},
    time::Duration,
};

use spriggan_engine_core::{Color, glam::IVec2};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::{Handle, Handles};
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{
    Tile, TileGrid, TileSet,
    cells::{Cells, SIDE, chunk_of, place_in_chunk, tiles_of},
    ranks::{CellsByHandle, Losses, TileSlot, Tiles},
};

/// What makes sprites of a map's tiles.
pub(crate) struct Brush<'a> {
    pub(crate) grid: &'a TileGrid,
    pub(crate) tiles: &'a TileSet,
    pub(crate) cells: &'a Cells,
    pub(crate) tint: Color,
    pub(crate) time: Duration,
}

impl Brush<'_> {
    fn frame(&self, tile: Tile) -> Result<FrameId, SpriteError> {
        self.tiles.kind(tile).map_or(Ok(FrameId::EMPTY), |kind| kind.frame_at(self.time))
    }

    fn sprite(&self, cell: IVec2, tile: Tile, atlas: &Atlas) -> Result<Sprite, SpriteError> {
        let kind = self.tiles.kind(tile).ok_or(SpriteError::OutOfRange("tile's number"))?;
        let frame = self.frame(tile)?;
        Ok(kind.sprite(tile, frame, kind.size_of(frame, atlas)?, self.grid.foot_of(cell), self.tint))
    }
}

/// One map in one layer.
#[derive(Debug)]
pub(crate) struct Shown {
    layer: Weak<CellsByHandle>,
    map_number: u64,
    /// By y and then x.
    chunks: BTreeMap<[i32; 2], ShownChunk>,
    losses: Arc<Losses>,
}

#[derive(Debug)]
struct ShownChunk {
    sprites: Box<[Option<Handle>; (SIDE * SIDE) as usize]>,
    /// Those that play a clip, each with the frame that it shows.
    animated: Vec<(IVec2, Tile, FrameId)>,
    /// The cells that need new sprites, or `None` if they all do.
    stale: Option<Vec<IVec2>>,
}

impl Shown {
    pub(crate) fn new(layer: &mut Tiles) -> Self {
        let (chunks, losses) = Default::default();
        layer.map_count += 1;
        Self { layer: Arc::downgrade(&layer.cells), map_number: layer.map_count - 1, chunks, losses }
    }

    pub(crate) fn is_in(&self, layer: &Tiles) -> bool {
        self.layer.as_ptr() == Arc::as_ptr(&layer.cells)
    }

    pub(crate) fn has_layer(&self) -> bool {
        self.layer.strong_count() > 0
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub(crate) fn sprite_at(&self, cell: IVec2) -> Option<Handle> {
        self.chunks.get(&key(chunk_of(cell)))?.sprites[place_in_chunk(cell)]
    }

    pub(crate) fn cell_of(&self, sprite: Handle) -> Option<IVec2> {
        let cell = *self.layer.upgrade()?.lock().get(sprite.entry())?;
        (self.sprite_at(cell) == Some(sprite)).then_some(cell)
    }

    /// Has a cell made anew when it is next shown.
    pub(crate) fn touch(&mut self, cell: IVec2) {
        if let Some(chunk) = self.chunks.get_mut(&key(chunk_of(cell))) {
            chunk.stale.take_if(|stale| stale.len() == chunk.sprites.len());
            chunk.stale.iter_mut().for_each(|stale| stale.push(cell));
        }
    }

    pub(crate) fn touch_all(&mut self) {
        self.chunks.values_mut().for_each(|chunk| chunk.stale = None);
    }

    /// Removes the sprites of the chunks that are not wanted, or are all stale.
    pub(crate) fn retain<T>(&mut self, layer: &mut Layer<T>, is_wanted: impl Fn(IVec2) -> bool) {
        let losses = Arc::clone(&self.losses);
        losses.lock().drain(..).for_each(|cell| self.touch(cell));
        self.chunks.retain(|&[y, x], chunk| {
            let stays = chunk.stale.is_some() && is_wanted(IVec2::new(x, y));
            if !stays {
                chunk.sprites.iter().rev().flatten().for_each(|&sprite| remove(layer, sprite));
            }
            stays
        });
    }

    /// Brings a chunk's sprites up to date, adding them if it has none.
    pub(crate) fn show<T: Default>(
        &mut self,
        layer: &mut Layer<T>,
        at: IVec2,
        brush: &Brush<'_>,
    ) -> Result<(), SpriteError> {
        let Self { chunks, map_number, losses, .. } = self;
        // Makes the sprite that has just been added at `slot` this cell's.
        let adopt = |layer: &mut Layer<T>, slot: usize, chunk: &mut ShownChunk, cell: IVec2, tile: Tile| {
            let sprite = layer.handle(slot)?;
            let tiles = Tiles::of(layer.slots_mut())?;
            let mut cells = tiles.cells.lock();
            if cells.len() <= sprite.entry() {
                cells.resize(sprite.entry() + 1, cell);
            }
            cells[sprite.entry()] = cell;
            tiles.slots[slot] = Some(TileSlot::new(*map_number, brush.grid.rank_of(cell), cell, losses));
            chunk.sprites[place_in_chunk(cell)] = Some(sprite);
            if brush.tiles.kind(tile).is_some_and(|kind| kind.clip.is_some()) {
                chunk.animated.push((cell, tile, brush.frame(tile)?));
            }
            Ok::<_, SpriteError>(())
        };
        match chunks.entry(key(at)) {
            Entry::Occupied(chunk) => {
                let chunk = chunk.into_mut();
                while let Some(&cell) = chunk.stale.as_ref().and_then(|stale| stale.last()) {
                    chunk.sprites[place_in_chunk(cell)].take().into_iter().for_each(|old| remove(layer, old));
                    chunk.animated.retain(|&(other, ..)| other != cell);
                    if let Some(tile) = Some(brush.cells.get(cell)).filter(|&tile| tile != Tile::EMPTY) {
                        let sprite = brush.sprite(cell, tile, layer.atlas())?;
                        let slot = layer.add(sprite)?;
                        adopt(layer, slot, chunk, cell, tile)?;
                    }
                    chunk.stale.as_mut().and_then(Vec::pop);
                }
                chunk.animate(layer, brush)
            }
            Entry::Vacant(vacant) => {
                let Some(tiles) = brush.cells.chunk(at) else { return Ok(()) };
                // It stays stale if any fails, so that the next call starts it again.
                let chunk =
                    vacant.insert(ShownChunk { sprites: Box::new([None; _]), animated: Vec::new(), stale: None });
                let sprites = tiles_of(at, tiles).map(|(cell, tile)| brush.sprite(cell, tile, layer.atlas()));
                let sprites = sprites.collect::<Result<Vec<_>, _>>()?;
                for (slot, (cell, tile)) in layer.extend(sprites)?.zip(tiles_of(at, tiles)) {
                    adopt(layer, slot, chunk, cell, tile)?;
                }
                chunk.stale = Some(Vec::new());
                Ok(())
            }
        }
    }
}

impl ShownChunk {
    fn animate<T>(&mut self, layer: &mut Layer<T>, brush: &Brush<'_>) -> Result<(), SpriteError> {
        let mut last = None;
        for (cell, tile, shown) in &mut self.animated {
            // Water lies in sheets.
            let frame = match last {
                Some((number, frame)) if number == tile.number() => frame,
                _ => last.insert((tile.number(), brush.frame(*tile)?)).1,
            };
            if let Some(handle) =
                self.sprites[place_in_chunk(*cell)].filter(|_| std::mem::replace(shown, frame) != frame)
            {
                let (new, old) = (brush.sprite(*cell, *tile, layer.atlas())?, layer.get(handle)?);
                let new = new.tint(old.tint()).opacity(old.opacity()).visible(old.is_visible());
                layer.edit(handle)?.set(new)?;
            }
        }
        Ok(())
    }
}

/// The map's own removals are no losses.
fn remove<T>(layer: &mut Layer<T>, sprite: Handle) {
    if let (Ok(slot), Some(tiles)) = (layer.index_of(sprite), layer.slots_mut().column_mut::<Tiles>()) {
        tiles.slots[slot] = None;
        let _ = layer.remove(slot);
    }
}

fn key(chunk: IVec2) -> [i32; 2] {
    [chunk.y, chunk.x]
}
