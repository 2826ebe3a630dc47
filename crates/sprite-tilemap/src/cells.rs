//! The numbers of a map, in square chunks, of which only those that have held a tile exist.

use std::collections::HashMap;

use spriggan_engine_core::glam::IVec2;

use crate::Tile;

pub(crate) const SIDE: i32 = 16;

pub(crate) type Chunk = [Tile; (SIDE * SIDE) as usize];

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells(pub(crate) HashMap<IVec2, Box<Chunk>>);

pub(crate) fn chunk_of(cell: IVec2) -> IVec2 {
    cell.div_euclid(IVec2::splat(SIDE))
}

fn place_in_chunk(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

/// The cells of a chunk that are not empty.
pub(crate) fn tiles_of(at: IVec2, chunk: &Chunk) -> impl Iterator<Item = (IVec2, Tile)> + Clone {
    let placed = (0..).zip(chunk).map(move |(place, &tile)| (at * SIDE + IVec2::new(place % SIDE, place / SIDE), tile));
    placed.filter(|(_, tile)| *tile != Tile::EMPTY)
}

impl Cells {
    pub(crate) fn get(&self, cell: IVec2) -> Tile {
        self.0.get(&chunk_of(cell)).map_or(Tile::EMPTY, |chunk| chunk[place_in_chunk(cell)])
    }

    /// Returns what was there.
    pub(crate) fn set(&mut self, cell: IVec2, tile: Tile) -> Tile {
        let chunk = match tile {
            Tile::EMPTY => self.0.get_mut(&chunk_of(cell)),
            _ => Some(self.0.entry(chunk_of(cell)).or_insert_with(|| Box::new([Tile::EMPTY; _]))),
        };
        chunk.map_or(Tile::EMPTY, |chunk| std::mem::replace(&mut chunk[place_in_chunk(cell)], tile))
    }
}
