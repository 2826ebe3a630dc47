use spriggan_engine_core::UVec2;

use super::cursor::Cursor;
use crate::SheetFault;

/// What one layer has in one frame. Its pixels are left in the file until they are needed.
#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub(super) position: [i64; 2],
    pub(super) opacity: u8,
    /// How many layers forward it is moved.
    pub(super) z: i16,
    /// In pixels, or in tiles.
    pub(super) count: UVec2,
    pub(super) data: Cursor<'a>,
    pub(super) is_compressed: bool,
    pub(super) tiles: Option<TileBits>,
}

#[derive(Clone, Copy)]
pub(super) struct TileBits {
    pub(super) bytes: usize,
    id: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

pub(super) struct Tileset {
    pub(super) tile_size: UVec2,
    /// One tile after another.
    pub(super) pixels: Vec<u8>,
    pub(super) first_is_empty: bool,
}

impl<'a> Cel<'a> {
    /// `earlier` finds the same layer's cel in another frame, for one that is linked to it.
    pub(super) fn read(mut chunk: Cursor<'a>, earlier: impl Fn(usize) -> Option<Self>) -> Result<Self, SheetFault> {
        let position = [chunk.i16()?, chunk.i16()?].map(i64::from);
        let (opacity, kind, z) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        let first = chunk.skip(5)?.u16()?;
        if kind == 1 {
            let linked = earlier(first.into()).map(|linked| Self { z, ..linked });
            return linked.ok_or_else(|| chunk.fault(format!("a cel is linked to frame {first}, which has none")));
        }
        let count = UVec2::new(first.into(), chunk.u16()?.into());
        let tiles = match kind {
            0 | 2 => None,
            3 => Some(TileBits::read(&mut chunk)?),
            _ => return Err(chunk.fault("a cel is of a kind that is not known")),
        };
        Ok(Self { position, opacity, z, count, data: chunk, is_compressed: kind != 0, tiles })
    }

    /// How many pixels or tiles it stores.
    pub(super) fn stored_count(&self) -> u64 {
        self.count.element_product().into()
    }
}

impl TileBits {
    fn read(chunk: &mut Cursor<'_>) -> Result<Self, SheetFault> {
        let bits = chunk.u16()?;
        if !matches!(bits, 8 | 16 | 32) {
            return Err(chunk.fault(format!("a tilemap has {bits} bits a tile")));
        }
        let [id, flip_x, flip_y, flip_diagonal] = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
        chunk.skip(10)?;
        Ok(Self { bytes: usize::from(bits / 8), id, flip_x, flip_y, flip_diagonal })
    }

    /// A tile that the set does not have is empty, as it is in Aseprite.
    pub(super) fn pixel<'b>(self, tile: &[u8], mut at: UVec2, tileset: &'b Tileset, width: usize) -> Option<&'b [u8]> {
        let (tile, size) = (tile.iter().rfold(0, |high, &byte| high << 8 | u32::from(byte)), tileset.tile_size);
        if tile & self.flip_x != 0 {
            at.x = size.x - 1 - at.x;
        }
        if tile & self.flip_y != 0 {
            at.y = size.y - 1 - at.y;
        }
        if tile & self.flip_diagonal != 0 {
            at = UVec2::new(at.y, at.x);
        }
        let id = Some(tile & self.id).filter(|&id| (id != 0 || !tileset.first_is_empty) && at.cmplt(size).all())?;
        let index = u64::from(id) * u64::from(size.element_product()) + u64::from(at.y * size.x + at.x);
        tileset.pixels.chunks_exact(width).nth(usize::try_from(index).ok()?)
    }
}
