use std::ops::Range;

use spriggan_engine_core::Resource;
use spriggan_sprite_sort::float_key;
use spriggan_sprite_store::{Family, SlotChange, Slots};

/// What a [`SortedOrder`](crate::SortedOrder) sorts by.
pub trait SortKey<F: Family>: Resource {
    /// What to call it in an error.
    fn name(&self) -> &'static str;

    /// Names the slots whose keys may have changed since the last frame. New and moved slots need not be named.
    fn each_suspect(&self, slots: &Slots<F>, each: &mut dyn FnMut(Range<usize>));

    /// Writes the keys of the slots from `start`, and returns whether any differs from what was there.
    fn update(&self, slots: &Slots<F>, start: usize, keys: &mut [u32]) -> bool;

    /// `false` leaves sprites in tie-rank order, for a depth buffer to sort out.
    fn sorts(&self, slots: &Slots<F>) -> bool {
        let _ = slots;
        true
    }

    /// Keeps any values of its own in step with the slots.
    fn follow(&mut self, change: SlotChange<'_>) {
        let _ = change;
    }
}

/// The body of most [`SortKey::update`]s: keys that order as `values` do.
#[inline]
pub fn update_keys(keys: &mut [u32], values: impl Iterator<Item = f32>) -> bool {
    // No early exit, so that the loop vectorises.
    let mut difference = 0;
    for (key, value) in keys.iter_mut().zip(values) {
        difference |= std::mem::replace(key, float_key(value)) ^ *key;
    }
    difference != 0
}
