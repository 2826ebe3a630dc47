//! What a layer knows of the tiles in it. They tie by their cells, whenever they came into view.

use std::sync::{Arc, Weak};

use spriggan_engine_core::{Lock, glam::IVec2};
use spriggan_sprite_2d::{Flat, LayerSlots};
use spriggan_sprite_order::{FixedRanks, SortedOrder};
use spriggan_sprite_store::{Column, SlotChange, SpriteError};

const COORDINATE_BITS: u32 = 24;

/// The cells of one map whose sprites have been removed from one layer.
pub(crate) type Losses = Lock<Vec<IVec2>>;

/// The cell that each entry of one layer's handles last showed, in whichever map.
pub(crate) type CellsByHandle = Lock<Vec<IVec2>>;

#[derive(Debug)]
pub(crate) struct TileSlot {
    /// Its map's number, and its cell's place in that map's order.
    rank: [u64; 2],
    cell: IVec2,
    losses: Weak<Losses>,
}

impl TileSlot {
    pub(crate) fn new(map_number: u64, place: [i32; 2], cell: IVec2, losses: &Arc<Losses>) -> Self {
        let [row, column] = place.map(|coordinate| (coordinate + (1 << (COORDINATE_BITS - 1))) as u64);
        Self { rank: [map_number, row << COORDINATE_BITS | column], cell, losses: Arc::downgrade(losses) }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tiles {
    pub(crate) slots: Vec<Option<TileSlot>>,
    /// It also stands for the layer, for as long as that lives.
    pub(crate) cells: Arc<CellsByHandle>,
    /// Maps are numbered as they are first shown here, which is their order in a tie.
    pub(crate) map_count: u64,
}

impl Column for Tiles {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.each_removed(self.slots.len(), |slot| {
            if let Some(tile) = &self.slots[slot]
                && let Some(losses) = tile.losses.upgrade()
            {
                losses.lock().push(tile.cell);
            }
        });
        change.apply(&mut self.slots, || None);
    }
}

impl Tiles {
    pub(crate) fn of(slots: &mut LayerSlots) -> Result<&mut Self, SpriteError> {
        if slots.column::<Self>().is_none() {
            SortedOrder::set_fixed_ranks(slots, TileOrder::default())?;
        }
        Ok(slots.column_or_default())
    }
}

#[derive(Default)]
struct TileOrder {
    tiles: Vec<([u64; 2], u32)>,
}

fn tiles(slots: &LayerSlots) -> &[Option<TileSlot>] {
    slots.column::<Tiles>().map_or(&[], |column| &column.slots)
}

impl FixedRanks<Flat> for TileOrder {
    fn rank(&self, slots: &LayerSlots, slot: usize) -> Option<[u64; 2]> {
        Some(tiles(slots).get(slot)?.as_ref()?.rank)
    }

    fn arrange(&mut self, slots: &LayerSlots, by_arrival: Option<&[u32]>, sequence: &mut Vec<u32>) {
        let tiles = tiles(slots);
        if sequence.is_empty() {
            sequence.extend((0..tiles.len()).map(|place| by_arrival.map_or(place as u32, |slots| slots[place])));
        }
        sequence.retain(|&slot| tiles[slot as usize].is_none());
        self.tiles.clear();
        self.tiles.extend(tiles.iter().zip(0..).filter_map(|(tile, slot)| Some((tile.as_ref()?.rank, slot))));
        self.tiles.sort_unstable_by_key(|&(rank, _)| rank);
        let others = sequence.len();
        sequence.extend(self.tiles.iter().map(|&(_, slot)| slot));
        sequence.rotate_left(others);
    }
}
