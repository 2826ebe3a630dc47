use spriggan_engine_core::Resource;
use spriggan_sprite_sort::float_key;
use spriggan_sprite_store::{Changes, Cursor, Family, SlotChange, Slots};

/// What a [`SortedOrder`](crate::SortedOrder) sorts by.
pub trait SortKey<F: Family>: Resource {
    /// What to call it in an error.
    fn name(&self) -> &'static str;

    /// The slots whose keys may have changed, from the log of the column that they depend on. New and moved slots need not be
    /// among them, and with `None` only those are looked at.
    fn changes<'a>(&self, slots: &'a Slots<F>, cursor: &mut Cursor) -> Option<Changes<'a>> {
        let _ = (slots, cursor);
        None
    }

    /// Writes the keys of the slots from `start`.
    fn update(&self, slots: &Slots<F>, start: usize, keys: &mut [u32]);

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
pub fn update_keys(keys: &mut [u32], values: impl Iterator<Item = f32>) {
    keys.iter_mut().zip(values).for_each(|(key, value)| *key = float_key(value));
}
