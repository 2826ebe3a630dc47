//! The draw order: a stable sort by each key in turn, from the least to the most important. A key that no sprite sets
//! costs nothing, and one that is in order already costs a glance.

use spriggan_sprite_sort::{CpuSorter, SortInput, float_key};

use crate::Batch;

/// Keys within this of one another, as those of layers and textures are, take one pass.
const NARROW: usize = 512;

#[derive(Debug, Default)]
pub(crate) struct Order {
    /// Slots: first as they were pushed, and then as they are drawn.
    pub(crate) sequence: Vec<u32>,
    /// By place in the sequence.
    keys: Vec<u32>,
    sorted: Vec<u32>,
    sorter: CpuSorter,
}

impl Order {
    /// Returns whether anything had to move.
    pub(crate) fn sort(&mut self, batch: &Batch) -> bool {
        let (columns, regions) = (&batch.columns, &batch.textures.regions);
        let signed = |value: i32| value.cast_unsigned() ^ 1 << 31;
        (!columns.ids.is_sorted(batch.len()) && self.by(|slot| columns.ids.get(slot)))
            | (columns.regions_seen.are_several() && self.by(|slot| columns.looks[slot as usize].region(regions).rank))
            | (!columns.states.is_unused() && self.by(|slot| columns.states.get(slot).0))
            | (!columns.orders.is_unused() && self.by(|slot| signed(columns.orders.get(slot))))
            | (!columns.zs.is_unused() && self.by(|slot| float_key(columns.zs.get(slot))))
            | (!columns.layers.is_unused() && self.by(|slot| signed(columns.layers.get(slot))))
    }

    fn by(&mut self, key: impl Fn(u32) -> u32) -> bool {
        let Self { sequence, keys, sorted, sorter } = self;
        if sequence.iter().map(|&slot| key(slot)).is_sorted() {
            return false;
        }
        keys.clear();
        keys.extend(sequence.iter().map(|&slot| key(slot)));
        sorted.resize(keys.len(), 0);
        if !sort_narrow(keys, sequence, sorted) {
            let places = sorter.sort(SortInput::new(keys));
            sorted.iter_mut().zip(places).for_each(|(slot, &place)| *slot = sequence[place as usize]);
        }
        std::mem::swap(sequence, sorted);
        true
    }
}

/// A counting sort. Returns whether the keys were close enough together for it.
fn sort_narrow(keys: &[u32], slots: &[u32], sorted: &mut [u32]) -> bool {
    let (mut starts, lowest) = ([0; 2 * NARROW], keys[0].saturating_sub(NARROW as u32));
    let bucket = |key: u32| key.wrapping_sub(lowest) as usize;
    if keys.iter().try_for_each(|&key| starts.get_mut(bucket(key)).map(|count| *count += 1)).is_none() {
        return false;
    }
    starts.iter_mut().fold(0, |sum: u32, count| sum + std::mem::replace(count, sum));
    for (&key, &slot) in keys.iter().zip(slots) {
        let start = &mut starts[bucket(key)];
        sorted[*start as usize] = slot;
        *start += 1;
    }
    true
}
