use spriggan_billboard::{BillboardSlots, Remainder};
use spriggan_engine_core::glam::DVec3;
use spriggan_sprite_store::{Cursor, Tracked};

/// Follows the positions of a system's billboards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion([Cursor; 2]);

impl Motion {
    /// Whether any has moved, come or gone since it was last asked, or it was asked of another system.
    pub(crate) fn has_moved(&mut self, slots: &BillboardSlots) -> bool {
        let ([positions, remainders], fine) = (&mut self.0, slots.column::<Tracked<Remainder>>());
        !slots.positions().changes_since(positions).is_empty()
            | fine.is_some_and(|fine| !fine.changes_since(remainders).is_empty())
    }
}

#[derive(Clone, Copy, Default)]
struct Center {
    motion: Motion,
    looks: Cursor,
    point: Option<DVec3>,
}

/// The middle of the box around the positions of the billboards that are shown.
pub(crate) fn center(slots: &mut BillboardSlots) -> Option<DVec3> {
    let mut known: Center = *slots.extension_or_default();
    if known.motion.has_moved(slots) | !slots.looks().changes_since(&mut known.looks).is_empty() {
        let (remainders, sprites) =
            (slots.attributes::<Remainder>(), slots.positions().iter().zip(slots.looks().iter()).enumerate());
        let shown = sprites.filter(|(_, (position, look))| look.is_visible() && position.is_finite());
        let bounds = shown
            .map(|(slot, (&position, _))| Remainder::of(position, remainders.get(slot)))
            .map(|point| (point, point));
        known.point = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(min, max)| min.midpoint(max));
    }
    *slots.extension_or_default() = known;
    known.point.map(|center| slots.family.origin() + center)
}
