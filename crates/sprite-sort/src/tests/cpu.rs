use super::{sequence, shapes};
use crate::{CpuSorter, SortInput};

fn stably_sorted(keys: &[u32], mut slots: Vec<u32>) -> Vec<u32> {
    slots.sort_by_key(|&slot| keys.get(slot as usize).copied().unwrap_or(u32::MAX));
    slots
}

#[test]
fn the_order_is_that_of_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut sorter = CpuSorter::default();
    for count in [70_000, 2049, 500].into_iter().chain(0..20).chain(250..260) {
        for (shape, keys) in shapes(count, &mut random) {
            let expected = stably_sorted(&keys, (0..count as u32).collect());
            assert!(sorter.sort(SortInput::new(&keys)) == expected, "{count} {shape}");

            let slots = sequence(random.usize(..=2 * count + 1), count, &mut random);
            let order = sorter.sort(SortInput::new(&keys).in_sequence(&slots, 0));
            assert!(order == stably_sorted(&keys, slots), "{count} {shape} in sequence");
        }
    }
}

#[test]
fn an_unsorted_sequence_is_its_own_order() {
    assert_eq!(CpuSorter::default().sort(SortInput::unsorted(&[5, 1, 3], 0)), [5, 1, 3]);
}
