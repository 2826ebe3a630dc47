//! An order that takes a change without moving the rest: a packed-memory array. Gaps are spread through it, a slot that
//! leaves makes another, and one that joins shifts its neighbours into the nearest.

use spriggan_sprite_store::{Comparer, DrawOrder, SlotChange, Tracked};

const GAP: u32 = DrawOrder::GAP;
const ABSENT: u32 = u32::MAX;
/// A new list has a gap for each so many slots.
const SLOTS_PER_GAP: usize = 16;
/// A stretch that is spread anew must be the emptier the longer it is, or the next insertion there would spread it all
/// again. It needs no gaps up to two to the first of these powers, and a new list's share at the second.
const LEVELS: [usize; 2] = [5, 18];

#[derive(Debug, Default)]
pub(crate) struct OrderList {
    pub(crate) entries: Tracked<u32>,
    /// Where each slot is among the entries, while it can be mended.
    places: Vec<u32>,
    can_be_mended: bool,
    scratch: [Vec<u32>; 2],
}

impl OrderList {
    pub(crate) fn can_be_mended(&self) -> bool {
        self.can_be_mended
    }

    /// From now on it does not follow the slots, and must be filled anew after any change.
    pub(crate) fn abandon(&mut self) {
        self.can_be_mended = false;
    }

    /// Makes it `order`, which has each of `len` slots once. Only a list `with_gaps` can be mended.
    pub(crate) fn fill(&mut self, order: &[u32], len: usize, with_gaps: bool) {
        self.can_be_mended = with_gaps;
        // Its copy on the GPU has as much room, and outgrowing that would upload it all.
        self.entries.reserve((len + len / SLOTS_PER_GAP).next_power_of_two());
        self.entries.follow(SlotChange::Resize(order.len() + if with_gaps { len / SLOTS_PER_GAP } else { 0 }), GAP);
        if with_gaps {
            self.places.resize(len, ABSENT);
            self.spread(0..self.entries.len(), order);
        } else {
            self.entries.assign(order);
        }
    }

    /// Takes out the slots that have gone, and those that now hold another sprite.
    pub(crate) fn follow(&mut self, change: SlotChange<'_>) {
        if self.can_be_mended {
            let old_len = self.places.len();
            change.each_removed(old_len, |slot| self.take_out(slot));
            change.apply(&mut self.places, || ABSENT);
            change.disturbed(old_len, self.places.len()).into_iter().flatten().for_each(|slot| self.take_out(slot));
        }
    }

    /// Puts `displaced` where `compare` says. All the other slots are in that order already.
    pub(crate) fn mend(&mut self, displaced: &[u32], compare: Comparer<'_>) {
        let is_before = |a: u32, b: u32| compare(a as usize, b as usize).is_lt();
        let mut joining = std::mem::take(&mut self.scratch[0]);
        joining.clear();
        for &slot in displaced {
            // They mostly come in order.
            let is_last = |joining: &[u32]| joining.last().is_none_or(|&last| is_before(last, slot));
            if (slot as usize) < self.places.len() {
                let place = if is_last(&joining) {
                    joining.len()
                } else {
                    joining.partition_point(|&other| is_before(other, slot))
                };
                if joining.get(place) != Some(&slot) {
                    joining.insert(place, slot);
                    self.take_out(slot as usize);
                }
            }
        }

        let mut rest = &joining[..];
        while let Some(&first) = rest.first() {
            let place = self.first_that_is_not(|other| is_before(other, first));
            let next = self.entries.get(place).copied();
            let (run, later) =
                rest.split_at(1 + rest[1..].partition_point(|&slot| next.is_none_or(|next| is_before(slot, next))));
            self.insert(place, run);
            rest = later;
        }

        if self.entries.len() > DrawOrder::most_entries(self.places.len()) {
            joining.clear();
            joining.extend(self.entries.iter().filter(|&&slot| slot != GAP));
            self.fill(&joining, joining.len(), true);
        }
        self.scratch[0] = joining;
    }

    /// Puts some of `len` slots in its order. `marks` is scratch, with a bit for each slot.
    #[cfg(feature = "cpu-cull")]
    pub(crate) fn arrange(&self, listed: &mut [u32], len: usize, marks: &mut Vec<u32>) {
        marks.clear();
        marks.resize(len.div_ceil(32), 0);
        listed.iter().for_each(|&slot| marks[slot as usize / 32] |= 1 << (slot % 32));
        let is_marked =
            |slot: &&u32| marks.get(**slot as usize / 32).is_some_and(|word| word >> (**slot % 32) & 1 != 0);
        listed.iter_mut().zip(self.entries.iter().filter(is_marked)).for_each(|(entry, &slot)| *entry = slot);
    }

    fn take_out(&mut self, slot: usize) {
        let place = std::mem::replace(&mut self.places[slot], ABSENT);
        if place != ABSENT {
            self.entries.edit()[place as usize] = GAP;
        }
    }

    /// A binary search that steps over gaps.
    fn first_that_is_not(&self, is_before: impl Fn(u32) -> bool) -> usize {
        let entries = &*self.entries;
        let (mut low, mut high, mut found) = (0, entries.len(), entries.len());
        while low < high {
            let middle = low.midpoint(high);
            match (middle..high).find(|&place| entries[place] != GAP) {
                Some(place) if is_before(entries[place]) => low = place + 1,
                place => (high, found) = (middle, place.unwrap_or(found)),
            }
        }
        found
    }

    /// Puts `run` before the entry at `place`, in the shortest stretch around that which has room.
    fn insert(&mut self, place: usize, run: &[u32]) {
        let (len, mut reach) = (self.entries.len(), 0);
        let stretch = loop {
            let stretch = place.saturating_sub(run.len() + reach)..len.min(place + reach);
            let gaps = self.entries[stretch.clone()].iter().filter(|&&slot| slot == GAP).count();
            let ([low, high], power) = (LEVELS, (reach + 1).ilog2() as usize);
            let spare = stretch.len() * (power.clamp(low, high) - low) / ((high - low) * SLOTS_PER_GAP);
            let lacking = (run.len() + spare).saturating_sub(gaps);
            if lacking == 0 || stretch.end == len {
                self.entries.follow(SlotChange::Resize(len + lacking), GAP);
                break stretch.start..stretch.end + lacking;
            }
            reach += reach / 4 + 4;
        };
        let mut slots = std::mem::take(&mut self.scratch[1]);
        slots.clear();
        slots.extend(self.entries[stretch.start..place].iter().filter(|&&slot| slot != GAP).chain(run));
        let before = slots.len();
        slots.extend(self.entries[place..stretch.end].iter().filter(|&&slot| slot != GAP));
        // Half of the gaps go right after the run, since the next one often joins there too.
        let gaps = stretch.len() - slots.len();
        let hole = stretch.start + before + (gaps as u64 / 2 * before as u64 / slots.len() as u64) as usize;
        let after = hole + gaps.div_ceil(2);
        self.spread(stretch.start..hole, &slots[..before]);
        self.spread(hole..after, &[]);
        self.spread(after..stretch.end, &slots[before..]);
        self.scratch[1] = slots;
    }

    /// Fills a stretch with `slots`, and gaps evenly among them.
    fn spread(&mut self, stretch: std::ops::Range<usize>, slots: &[u32]) {
        let mut entries = self.entries.edit();
        let (mut slots, share, mut owed) = (slots.iter(), slots.len(), 0);
        for (entry, place) in entries.range_mut(stretch.clone()).into_iter().flatten().zip(stretch.start as u32..) {
            owed += share;
            *entry = GAP;
            if owed >= stretch.len()
                && let Some(&slot) = slots.next()
            {
                (*entry, self.places[slot as usize], owed) = (slot, place, owed - stretch.len());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mended_list_is_in_order_and_most_changes_touch_little_of_it() {
        for seed in 0..4 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut keys, mut list): (Vec<u32>, _) =
                ((0..2000).map(|slot| slot * 1000).collect(), OrderList::default());
            list.fill(&Vec::from_iter(0..2000), 2000, true);
            let mut touched = 0;
            for step in 0..1500 {
                let (len, hot_spot) = (keys.len(), 700_000 + step);
                let change = match random.u8(..3 + seed as u8) {
                    0 => SlotChange::Resize(len + random.usize(..4)),
                    1 => SlotChange::SwapToFront(random.usize(..len)),
                    _ => SlotChange::SwapRemove(random.usize(..len)),
                };
                let mut cursor = Default::default();
                list.entries.changes_since(&mut cursor);
                list.follow(change);
                change.apply(&mut keys, || if random.bool() { hot_spot } else { random.u32(..2_000_000) });
                let mut displaced =
                    Vec::from_iter(change.disturbed(len, keys.len()).into_iter().flatten().map(|slot| slot as u32));
                displaced.extend([random.u32(..keys.len() as u32), u32::MAX - 1]);
                keys[displaced[displaced.len() - 2] as usize] = random.u32(..2_000_000);
                list.mend(&displaced, &|a, b| (keys[a], a).cmp(&(keys[b], b)));

                let listed = Vec::from_iter(
                    list.entries.iter().filter(|&&slot| slot != GAP).map(|&slot| (keys[slot as usize], slot)),
                );
                assert!(listed.len() == keys.len() && listed.is_sorted_by(|a, b| a < b), "seed {seed}, step {step}");
                assert!(list.entries.len() <= DrawOrder::most_entries(keys.len()));
                touched += list.entries.changes_since(&mut cursor).flatten().count();
            }
            assert!(touched < 1500 * 150, "seed {seed}: {touched}");
        }
    }
}
