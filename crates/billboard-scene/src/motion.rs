use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use spriggan_billboard::{BillboardSlots, Remainder};
use spriggan_engine_core::glam::DVec3;
use spriggan_sprite_sort::SortMethod;
use spriggan_sprite_store::{Column, SlotChange, Tracked};

/// Whether a system's billboards have moved. The first view to draw them clears their changes, so it leaves word here
/// for the others.
#[derive(Debug, Default)]
pub(crate) struct Motion {
    pub(crate) sort_method: SortMethod,
    /// No two systems ever have the same, so a view can be handed a different system and notice.
    revision: Option<u64>,
    /// Worked out when it is asked for.
    center: Option<Option<DVec3>>,
}

impl Motion {
    /// Call it before the columns are uploaded. Returns the revision of the positions, and where to sort them.
    pub(crate) fn observe(slots: &mut BillboardSlots) -> (u64, SortMethod) {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);
        let has_crept = slots.column::<Tracked<Remainder>>().is_some_and(|remainders| !remainders.changes().is_empty());
        let (has_moved, may_be_hidden) =
            (has_crept || !slots.positions().changes().is_empty(), !slots.looks().changes().is_empty());
        let this = slots.column_or_default::<Self>();
        this.revision.take_if(|_| has_moved);
        this.center.take_if(|_| has_moved || may_be_hidden);
        (*this.revision.get_or_insert_with(|| NEXT_REVISION.fetch_add(1, Relaxed)), this.sort_method)
    }

    /// The middle of the box around the positions of those that are shown.
    pub(crate) fn center(slots: &mut BillboardSlots) -> Option<DVec3> {
        let center = slots.column::<Self>().and_then(|this| this.center).unwrap_or_else(|| {
            let (remainders, sprites) =
                (slots.attributes::<Remainder>(), slots.positions().iter().zip(slots.looks().iter()).enumerate());
            let shown = sprites.filter(|(_, (position, look))| look.is_visible() && position.is_finite());
            let bounds = shown
                .map(|(slot, (&position, _))| Remainder::of(position, remainders.get(slot)))
                .map(|point| (point, point));
            bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(min, max)| min.midpoint(max))
        });
        slots.column_or_default::<Self>().center = Some(center);
        center.map(|center| slots.family.origin() + center)
    }
}

impl Column for Motion {
    fn follow(&mut self, _: SlotChange<'_>) {
        (self.revision, self.center) = (None, None);
    }
}
