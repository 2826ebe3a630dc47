//! A radix sort, lowest digit first.
//!
//! Mending last frame's order would seem quicker, but in a crowd every sprite passes several others each frame, and an
//! insertion sort mispredicts a branch for each sprite. Three branch-free passes cost less than that, and their cost
//! hardly depends on the keys, where one far-off sprite would spoil buckets that are scaled to the keys' range.

use std::mem;

use crate::SortInput;

/// Three digits cover a key, and a digit's counters take a small part of the first-level cache.
const DIGIT_BITS: usize = 11;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;
/// Up to this many slots, a comparison sort is quicker than clearing and summing the counters.
const FEW: usize = 256;

/// A stable sort on one core, in linear time. It allocates only to grow.
#[derive(Debug, Default)]
pub struct CpuSorter {
    /// The keys of a sequence, by place.
    gathered: Vec<u32>,
    /// What the first two passes write. The third writes only slots.
    items: [Vec<u64>; 2],
    order: Vec<u32>,
}

impl CpuSorter {
    /// The slots, by ascending key and then by their place in the sequence.
    pub fn sort(&mut self, input: SortInput<'_>) -> &[u32] {
        let Self { gathered, items, order } = self;
        order.resize(input.slot_count(), 0);
        match (input.keys.map(|keys| keys.get()), input.sequence.map(|sequence| sequence.get())) {
            (Some(keys), Some(slots)) => {
                gathered.clear();
                gathered.extend(slots.iter().map(|&slot| keys.get(slot as usize).copied().unwrap_or(u32::MAX)));
                sort(gathered, |place| slots[place], items, order);
            }
            (Some(keys), None) => sort(keys, |place| place as u32, items, order),
            (None, slots) => order.copy_from_slice(slots.unwrap_or_default()),
        }
        order
    }
}

/// Fills `order`, which is as long as `keys`.
fn sort(keys: &[u32], slot_at: impl Fn(usize) -> u32, [first, second]: &mut [Vec<u64>; 2], order: &mut [u32]) {
    if keys.is_sorted() {
        for (place, slot) in order.iter_mut().enumerate() {
            *slot = slot_at(place);
        }
        return;
    }
    if keys.len() <= FEW {
        // Places make the items distinct, so the unstable sort will do, and that one never allocates.
        first.clear();
        first.extend(keys.iter().zip(0..).map(|(&key, place)| item(key, place)));
        first.sort_unstable();
        for (slot, &item) in order.iter_mut().zip(&*first) {
            *slot = slot_at(value_of(item) as usize);
        }
        return;
    }
    let (first, second) = (room(first, keys.len()), room(second, keys.len()));
    let mut starts = Starts::of(keys);
    for (place, &key) in keys.iter().enumerate() {
        first[starts.claim(0, key)] = item(key, slot_at(place));
    }
    for &item in &*first {
        second[starts.claim(1, key_of(item))] = item;
    }
    for &item in &*second {
        order[starts.claim(2, key_of(item))] = value_of(item);
    }
}

fn room(items: &mut Vec<u64>, count: usize) -> &mut [u64] {
    items.resize(count, 0);
    items
}

fn item(key: u32, value: u32) -> u64 {
    u64::from(key) << 32 | u64::from(value)
}

fn key_of(item: u64) -> u32 {
    (item >> 32) as u32
}

fn value_of(item: u64) -> u32 {
    item as u32
}

/// For each digit and each of its values, where the next item with that value goes.
struct Starts([[u32; DIGIT_VALUES]; 3]);

impl Starts {
    #[inline]
    fn of(keys: &[u32]) -> Self {
        let mut starts = Self([[0; DIGIT_VALUES]; 3]);
        for &key in keys {
            for digit in 0..3 {
                starts.claim(digit, key);
            }
        }
        // The three sums are independent, so running them together hides their latency.
        let mut sums = [0; 3];
        for value in 0..DIGIT_VALUES {
            for (counts, sum) in starts.0.iter_mut().zip(&mut sums) {
                *sum += mem::replace(&mut counts[value], *sum);
            }
        }
        starts
    }

    #[inline]
    fn claim(&mut self, digit: usize, key: u32) -> usize {
        let next = &mut self.0[digit][(key >> (digit * DIGIT_BITS)) as usize % DIGIT_VALUES];
        mem::replace(next, *next + 1) as usize
    }
}
