use std::cmp::Ordering;

use spriggan_engine_core::FrameStats;
use spriggan_sprite_store::{Family, ParentLink, Slots};

use crate::{FixedRanks, Nesting, ranks::Ranks};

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
