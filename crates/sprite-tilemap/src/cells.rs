//! The numbers of a map, in square chunks, of which only those that have held a tile exist.

use std::collections::{BTreeSet, HashMap};

use spriggan_engine_core::glam::IVec2;

use crate::Tile;

pub(crate) const SIDE: i32 = 16;

pub(crate) type Chunk = [Tile; (SIDE * SIDE) as usize];

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    chunks: HashMap<IVec2, Box<Chunk>>,
    /// Where they are, by y and then x, so that going through them is the same in every run.
    in_order: BTreeSet<[i32; 2]>,
}

pub(crate) fn chunk_of(cell: IVec2) -> IVec2 {
    cell.div_euclid(IVec2::splat(SIDE))
}

pub(crate) fn place_in_chunk(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

/// The cells of a chunk that are not empty.
pub(crate) fn tiles_of(at: IVec2, chunk: &Chunk) -> impl Iterator<Item = (IVec2, Tile)> + Clone {
    let placed = (0..).zip(chunk).map(move |(place, &tile)| (at * SIDE + IVec2::new(place % SIDE, place / SIDE), tile));
    placed.filter(|(_, tile)| *tile != Tile::EMPTY)
}

impl Cells {
    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = IVec2> {
        self.in_order.iter().map(|&[y, x]| IVec2::new(x, y))
    }

    pub(crate) fn chunk(&self, at: IVec2) -> Option<&Chunk> {
        self.chunks.get(&at).map(|chunk| &**chunk)
    }

    pub(crate) fn get(&self, cell: IVec2) -> Tile {
        self.chunks.get(&chunk_of(cell)).map_or(Tile::EMPTY, |chunk| chunk[place_in_chunk(cell)])
    }

    /// Returns what was there.
    pub(crate) fn set(&mut self, cell: IVec2, tile: Tile) -> Tile {
        let chunk = match tile {
            Tile::EMPTY => self.chunks.get_mut(&chunk_of(cell)),
            _ => Some(self.chunks.entry(chunk_of(cell)).or_insert_with_key(|at| {
                self.in_order.insert([at.y, at.x]);
                Box::new([Tile::EMPTY; _])
            })),
        };
        chunk.map_or(Tile::EMPTY, |chunk| std::mem::replace(&mut chunk[place_in_chunk(cell)], tile))
    }
}
