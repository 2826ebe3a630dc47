mod cpu;
mod gpu;
mod key;
mod shader;

use fastrand::Rng;

use crate::float_key;

/// Keys of every shape that takes its own way through a sort.
fn shapes(count: usize, random: &mut Rng) -> [(&'static str, Vec<u32>); 12] {
    let mut keys = |key: fn(u32, u32) -> u32| (0..count as u32).map(|slot| key(slot, random.u32(..))).collect();
    [
        ("random", keys(|_, random| random)),
        ("floats", keys(|_, random| float_key((random >> 8) as f32 / 1e4 - 500.0))),
        ("equal", keys(|_, _| 7)),
        ("greatest", keys(|_, _| u32::MAX)),
        ("extremes", keys(|_, random| [0, u32::MAX][random as usize % 2])),
        ("ties in every digit", keys(|_, random| random & 0x8101_0101)),
        ("low digit", keys(|_, random| random & 0xff)),
        ("middle digit", keys(|_, random| random & 0x3f_f800)),
        ("high digit", keys(|_, random| random & 0xff00_0000)),
        ("sorted", keys(|slot, _| slot / 3)),
        ("nearly sorted", keys(|slot, random| slot + random % 8)),
        ("reversed", keys(|slot, _| !(slot / 3))),
    ]
}

/// `count` slots in no order, some of them repeated and some past `key_count`.
fn sequence(count: usize, key_count: usize, random: &mut Rng) -> Vec<u32> {
    let mut slots: Vec<u32> = (0..count).map(|_| random.u32(..key_count as u32 + 3)).collect();
    if let Some(slot) = slots.get_mut(count / 2) {
        *slot = u32::MAX;
    }
    slots
}
