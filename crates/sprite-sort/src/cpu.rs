//! A radix sort, lowest digit first.
//!
//! Mending last frame's order would seem quicker, but in a crowd every sprite passes several others each frame, and an
//! insertion sort mispredicts a branch for each sprite. Three branch-free passes cost less than that, and cost the same
//! whatever the keys do.

use std::mem;

use crate::SortInput;

/// Three digits cover a key, and a digit's counters take a small part of the first-level cache.
const DIGIT_BITS: usize = 11;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;
/// Up to this many slots, an insertion sort at its worst is as quick as clearing and summing the counters.
const FEW: usize = 48;

type Counters = [u32; DIGIT_VALUES];

/// A stable sort on one core, in linear time. It allocates only to grow.
#[derive(Debug, Default)]
pub struct CpuSorter {
    order: Vec<u32>,
    spare: Vec<u32>,
}

impl CpuSorter {
    /// The slots, by ascending key and then by their place in the sequence.
    pub fn sort(&mut self, input: SortInput<'_>) -> &[u32] {
        self.order.clear();
        match input.sequence {
            Some(sequence) => self.order.extend_from_slice(sequence.slots),
            None => self.order.extend(0..input.slot_count() as u32),
        }
        if let Some(keys) = input.keys {
            self.sort_by(|slot| keys.get(slot as usize).copied().unwrap_or(u32::MAX));
        }
        &self.order
    }

    /// Only slots move, and their keys are looked up each time, which halves what has to stay in the cache.
    fn sort_by(&mut self, key_of: impl Fn(u32) -> u32 + Copy) {
        if self.order.len() <= FEW {
            return insertion_sort(&mut self.order, key_of);
        }
        if self.order.is_sorted_by_key(|&slot| key_of(slot)) {
            return;
        }
        let mut counts = [[0; DIGIT_VALUES]; 3];
        for &slot in &self.order {
            let key = key_of(slot);
            for (place, counts) in counts.iter_mut().enumerate() {
                counts[digit(key, place)] += 1;
            }
        }
        // A call for each digit, so that its shift is a constant.
        let [low, middle, high] = &mut counts;
        self.distribute(low, |slot| digit(key_of(slot), 0));
        self.distribute(middle, |slot| digit(key_of(slot), 1));
        self.distribute(high, |slot| digit(key_of(slot), 2));
    }

    /// Sorts by one digit, given how many slots have each of its values.
    fn distribute(&mut self, counts: &mut Counters, digit_of: impl Fn(u32) -> usize) {
        let never_varies = self.order.first().is_none_or(|&slot| counts[digit_of(slot)] as usize == self.order.len());
        if never_varies {
            return;
        }
        let mut start = 0;
        for count in &mut *counts {
            start += mem::replace(count, start);
        }
        self.spare.resize(self.order.len(), 0);
        let sorted = &mut self.spare[..];
        for &slot in &self.order {
            let next = &mut counts[digit_of(slot)];
            let place = mem::replace(next, *next + 1);
            sorted[place as usize] = slot;
        }
        mem::swap(&mut self.order, &mut self.spare);
    }
}

fn digit(key: u32, place: usize) -> usize {
    (key >> (place * DIGIT_BITS)) as usize % DIGIT_VALUES
}

/// The standard library's stable sort makes no promise not to allocate.
fn insertion_sort(slots: &mut [u32], key_of: impl Fn(u32) -> u32) {
    for end in 1..slots.len() {
        let slot = slots[end];
        let mut place = end;
        while place > 0 && key_of(slots[place - 1]) > key_of(slot) {
            slots[place] = slots[place - 1];
            place -= 1;
        }
        slots[place] = slot;
    }
}
