//! Tiles tie by their cells, whenever they came into view.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use spriggan_sprite_2d::{Flat, LayerSlots};
use spriggan_sprite_order::{FixedRanks, SortedOrder};
use spriggan_sprite_store::{Column, SlotChange, SpriteError};

const COORDINATE_BITS: u32 = 24;
const NOT_A_TILE: u64 = u64::MAX;
const MOST_MAPS: usize = 1 << (63 - 2 * COORDINATE_BITS);

/// Tells one map from every other in the process.
pub(crate) fn new_map_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

#[derive(Debug, Default)]
pub(crate) struct TileRanks {
    ranks: Vec<u64>,
    /// In the order that they were first shown here, which is theirs in a tie.
    maps: Vec<u64>,
}

impl Column for TileRanks {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.ranks, || NOT_A_TILE);
        if self.ranks.is_empty() && self.maps.len() > MOST_MAPS / 2 {
            self.maps.clear();
        }
    }
}

impl TileRanks {
    /// A map's number in a layer.
    pub(crate) fn enrol(slots: &mut LayerSlots, map: u64) -> Result<u64, SpriteError> {
        if slots.column::<Self>().is_none() {
            SortedOrder::set_fixed_ranks(slots, TileOrder::default())?;
        }
        let maps = &mut slots.column_or_default::<Self>().maps;
        let number = maps.iter().position(|&known| known == map).unwrap_or(maps.len());
        if number == MOST_MAPS {
            return Err(SpriteError::OutOfRange("number of maps in one layer"));
        }
        maps.extend((number == maps.len()).then_some(map));
        Ok(number as u64)
    }

    pub(crate) fn set(&mut self, slot: usize, map_number: u64, place: [i32; 2]) {
        let [row, column] = place.map(|coordinate| (coordinate + (1 << (COORDINATE_BITS - 1))) as u64);
        self.ranks[slot] = (map_number << COORDINATE_BITS | row) << COORDINATE_BITS | column;
    }
}

#[derive(Default)]
struct TileOrder {
    tiles: Vec<(u64, u32)>,
}

fn ranks(slots: &LayerSlots) -> &[u64] {
    slots.column::<TileRanks>().map_or(&[], |column| &column.ranks)
}

impl FixedRanks<Flat> for TileOrder {
    fn rank(&self, slots: &LayerSlots, slot: usize, by_arrival: u64) -> u64 {
        ranks(slots).get(slot).copied().filter(|&rank| rank != NOT_A_TILE).unwrap_or(1 << 63 | by_arrival)
    }

    fn arrange(&mut self, slots: &LayerSlots, by_arrival: Option<&[u32]>, sequence: &mut Vec<u32>) {
        let ranks = ranks(slots);
        if sequence.is_empty() {
            sequence.extend((0..ranks.len()).map(|place| by_arrival.map_or(place as u32, |slots| slots[place])));
        }
        sequence.retain(|&slot| ranks[slot as usize] == NOT_A_TILE);
        self.tiles.clear();
        self.tiles.extend(ranks.iter().copied().zip(0..).filter(|&(rank, _)| rank != NOT_A_TILE));
        self.tiles.sort_unstable_by_key(|&(rank, _)| rank);
        let others = sequence.len();
        sequence.extend(self.tiles.iter().map(|&(_, slot)| slot));
        sequence.rotate_left(others);
    }
}
