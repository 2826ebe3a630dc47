//! The draw order: a stable sort by each key in turn, from the least to the most important. A key that no sprite sets
//! costs nothing, and one that is in order already costs a glance.

use spriggan_sprite_sort::{CpuSorter, SortInput, float_key};

use crate::Batch;

#[derive(Debug, Default)]
pub(crate) struct Order {
    /// Slots: first as they were pushed, and then as they are drawn.
    pub(crate) sequence: Vec<u32>,
    keys: Vec<u32>,
    sorter: CpuSorter,
}

impl Order {
    /// Returns whether anything had to move.
    pub(crate) fn sort(&mut self, batch: &Batch) -> bool {
        let (columns, cuts) = (&batch.columns, batch.textures.cuts());
        let signed = |value: i32| value.cast_unsigned() ^ 1 << 31;
        self.keys.resize(batch.len(), 0);
        (!columns.ids.is_unused() && self.by(|slot| columns.ids.get(slot)))
            | (columns.mixes_cuts && self.by(|slot| columns.looks[slot as usize].cut(cuts).rank))
            | (!columns.states.is_unused() && self.by(|slot| columns.states.get(slot).0))
            | (!columns.orders.is_unused() && self.by(|slot| signed(columns.orders.get(slot))))
            | (!columns.zs.is_unused() && self.by(|slot| float_key(columns.zs.get(slot))))
            | (!columns.layers.is_unused() && self.by(|slot| signed(columns.layers.get(slot))))
    }

    fn by(&mut self, key: impl Fn(u32) -> u32) -> bool {
        let Self { sequence, keys, sorter } = self;
        if sequence.iter().map(|&slot| key(slot)).is_sorted() {
            return false;
        }
        sequence.iter().for_each(|&slot| keys[slot as usize] = key(slot));
        let sorted = sorter.sort(SortInput::new(keys).in_sequence(sequence, 0));
        sequence.copy_from_slice(sorted);
        true
    }
}
