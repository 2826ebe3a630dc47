use std::cmp::Ordering;

use spriggan_engine_core::{FrameStats, Resource};
use spriggan_sprite_store::{Family, Slots};

/// Slots inside other slots. Each takes the key of its top-level root, and is drawn right after that. `is_keyed` says
/// whether the roots are being sorted.
pub trait Nesting<F: Family>: Resource {
    /// How many of its root's slots are drawn before a slot, as of now and without sorting.
    fn count_before(&self, slots: &Slots<F>, is_keyed: bool, slot: usize) -> u32;

    /// Which of two slots that have the same root is drawn first.
    fn compare(&self, slots: &Slots<F>, is_keyed: bool, pair: [usize; 2]) -> Ordering;

    /// Names the slots whose places may have changed since this or [`expand`](Self::expand) was last called.
    fn each_displaced(&mut self, slots: &Slots<F>, is_keyed: bool, each: &mut dyn FnMut(usize));

    /// Appends each top-level slot to `sequence`, followed by what is inside it from back to front. `by_rank` lists
    /// every slot in the order to take them, unless that is their own.
    fn expand(
        &mut self,
        slots: &Slots<F>,
        is_keyed: bool,
        by_rank: Option<&[u32]>,
        sequence: &mut Vec<u32>,
        stats: &mut FrameStats,
    );
}
