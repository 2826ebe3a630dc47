//! The keys that the slots were last sorted by.

use std::ops::Range;

use spriggan_engine_core::Resource;
use spriggan_gpu_array::BLOCK;
use spriggan_sprite_sort::float_key;
use spriggan_sprite_store::{Changes, Cursor, Family, ParentLink, SlotChange, Slots, Tracked};

/// Brings `keys` up to date, and notes in `rekeyed` whose have changed. It looks at those that the key names and those that
/// are `displaced`, or else at `all`. A slot in a container has the key of its root.
pub(crate) fn update<F: Family>(
    keys: &mut Tracked<u32>,
    source: &dyn SortKey<F>,
    changed: Option<Changes<'_>>,
    slots: &Slots<F>,
    (displaced, all): (&Displaced, bool),
    rekeyed: &mut Displaced,
) {
    let (links, len, mut keys) = (slots.links(), slots.len(), keys.edit());
    let mut look_at = |run: Range<usize>| {
        for start in run.clone().step_by(BLOCK) {
            // Once it no longer matters which, they go straight in.
            if rekeyed.are_many && links.is_empty() {
                source.update(slots, start, keys.range_mut(start..run.end).unwrap_or_default());
                return;
            }
            let (end, mut new) = (run.end.min(start + BLOCK), [0; BLOCK]);
            source.update(slots, start, &mut new[..end - start]);
            if new[..end - start] != (*keys)[start..end] {
                for (slot, key) in (start..end).zip(new) {
                    if keys[slot] != key && links.get(slot).is_none_or(|link| link.parent().is_none()) {
                        keys[slot] = key;
                        rekeyed.push(slot, len);
                    }
                }
            }
        }
    };
    let listed = || displaced.slots.iter().map(|&slot| slot as usize).filter(|&slot| slot < len);
    if all || displaced.are_many {
        look_at(0..len);
    } else {
        changed.into_iter().flatten().for_each(&mut look_at);
        listed().for_each(|slot| look_at(slot..slot + 1));
    }
    if links.is_empty() {
        return;
    }

    for root in 0..rekeyed.slots.len() {
        if !rekeyed.are_many {
            slots.dependents(rekeyed.slots[root] as usize, &mut |slot| rekeyed.push(slot, len));
        }
    }
    if rekeyed.are_many || displaced.are_many {
        let keys = &mut *keys;
        (0..len).for_each(|slot| keys[slot] = keys[ParentLink::root(links, slot)]);
    } else {
        for slot in listed().chain(rekeyed.slots.iter().map(|&slot| slot as usize)) {
            keys[slot] = keys[ParentLink::root(links, slot)];
        }
    }
}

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

    /// For a key that is a 2D position's y plus a bias, which a shader can work out too.
    #[doc(hidden)]
    fn y_biases(&self) -> Option<YBiases<'_>> {
        None
    }
}

/// What a y-sort adds to each y.
#[derive(Clone, Copy, Debug)]
pub enum YBiases<'a> {
    /// The same for all.
    Shared(f32),
    /// The bits of each slot's.
    Own(&'a Tracked<u32>),
}

/// The body of most [`SortKey::update`]s: keys that order as `values` do.
#[inline]
pub fn update_keys(keys: &mut [u32], values: impl Iterator<Item = f32>) {
    keys.iter_mut().zip(values).for_each(|(key, value)| *key = float_key(value));
}

/// An order of fewer slots is made anew for any change, which is about as quick as mending it.
pub(crate) const FEWEST_TO_MEND: usize = 1024;

/// The slots that have lost their places in an order, for as long as they are few enough to put back one by one. It may
/// name one twice, or one that has since gone.
#[derive(Debug, Default)]
pub(crate) struct Displaced {
    pub(crate) slots: Vec<u32>,
    pub(crate) are_many: bool,
}

impl Displaced {
    /// Notes one of `len` slots.
    #[inline]
    pub(crate) fn push(&mut self, slot: usize, len: usize) {
        self.are_many |= len < FEWEST_TO_MEND || self.slots.len() >= (len / 64).clamp(256, 4096);
        if !self.are_many {
            self.slots.push(slot as u32);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty() && !self.are_many
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.are_many = false;
    }
}
