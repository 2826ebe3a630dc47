use std::cmp::Ordering;

use spriggan_engine_core::{FrameStats, Resource};
use spriggan_sprite_store::{Family, ParentLink, Slots};

use crate::ranks::Ranks;

/// All that orders sprites whose keys are equal: fixed ranks, then their roots' arrival, then their containers.
pub(crate) struct Ties<F: Family> {
    pub(crate) fixed: Option<Box<dyn FixedRanks<F>>>,
    pub(crate) ranks: Ranks,
    pub(crate) nesting: Option<Box<dyn Nesting<F>>>,
}

impl<F: Family> Ties<F> {
    /// Whether anything has a say but arrival.
    pub(crate) fn are_arranged(&self) -> bool {
        self.nesting.is_some() || self.fixed.is_some()
    }

    /// Whether they go by their slots.
    pub(crate) fn are_plain(&self) -> bool {
        !self.are_arranged() && !self.ranks.is_shuffled()
    }

    pub(crate) fn compare(&self, slots: &Slots<F>, is_keyed: bool, pair: [usize; 2]) -> Ordering {
        let links = slots.links();
        let [a, b] = pair.map(|slot| {
            let fixed = self.fixed.as_ref().and_then(|fixed| fixed.rank(slots, slot));
            (fixed.unwrap_or([u64::MAX; 2]), self.ranks.of(ParentLink::root(links, slot)))
        });
        a.cmp(&b).then_with(|| {
            self.nesting.as_ref().map_or(Ordering::Equal, |nesting| nesting.compare(slots, is_keyed, pair))
        })
    }

    /// A number that orders as [`compare`](Self::compare) does, but for sets of fixed ranks after the 32,768th.
    pub(crate) fn rank(&self, slots: &Slots<F>, is_keyed: bool, slot: usize) -> u64 {
        if let Some([set, rank]) = self.fixed.as_ref().and_then(|fixed| fixed.rank(slots, slot)) {
            return set.min(0x7fff) << 48 | rank;
        }
        let inside = self.nesting.as_ref().map_or(0, |nesting| nesting.count_before(slots, is_keyed, slot));
        1 << 63 | u64::from(self.ranks.of(ParentLink::root(slots.links(), slot))) << 32 | u64::from(inside)
    }

    /// Every slot, in their order. `scratch` may be what holds them.
    pub(crate) fn sequence<'a>(
        &'a mut self,
        slots: &Slots<F>,
        is_keyed: bool,
        scratch: &'a mut Vec<u32>,
        stats: &mut FrameStats,
    ) -> &'a [u32] {
        let by_rank = self.ranks.sequence();
        scratch.clear();
        if let Some(nesting) = &mut self.nesting {
            nesting.expand(slots, is_keyed, by_rank, scratch, stats);
        }
        if let Some(fixed) = &mut self.fixed {
            fixed.arrange(slots, by_rank, scratch);
        }
        by_rank.filter(|_| scratch.is_empty()).unwrap_or(scratch)
    }
}

/// Ranks that do not depend on when a sprite arrived, for sprites that come and go as the view moves. Among equal keys,
/// those that have one are behind those that do not. A slot gets its rank when it is added, and keeps it.
pub trait FixedRanks<F: Family>: Resource {
    /// A slot's rank, if it has one: that of its set, and its own in that set, which is below 2⁴⁸.
    fn rank(&self, slots: &Slots<F>, slot: usize) -> Option<[u64; 2]>;

    /// Puts every slot in `sequence`, by rank. That holds them as containers have arranged them, if there are any, and
    /// is otherwise empty. `by_arrival` is `None` if they arrived in the order of the slots.
    fn arrange(&mut self, slots: &Slots<F>, by_arrival: Option<&[u32]>, sequence: &mut Vec<u32>);
}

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
