//! Effects that treat a container as one thing need to know how its parts lie. They work that out again only for the
//! groups that have changed inside, so moving one costs nothing.

use std::ops::Range;

use spriggan_engine_core::glam::Affine2;
use spriggan_sprite_store::{Attribute, Column, Family, Quad, SlotChange, Slots, Tracked};

use crate::effect::{Recipe, own, owner};

/// Has a container's group worked out before the next draw. `P` is the attribute that holds the answer for each part.
pub(crate) fn start<F: Family, P: Attribute>(slots: &mut Slots<F>, slot: usize) {
    if slots.looks()[slot].has_empty_frame() {
        slots.column_or_default::<Tracked<P>>().edit()[slot] = P::DEFAULT;
        slots.column_or_default::<Scratch>();
    }
}

/// Whether any container has had the effect.
pub(crate) fn are_used<F: Family, P: Attribute>(slots: &Slots<F>) -> bool {
    slots.column::<Tracked<P>>().is_some()
}

/// Has every group worked out again.
pub(crate) fn forget<F: Family, P: Attribute>(slots: &mut Slots<F>) {
    if let Some(parts) = slots.column_mut::<Tracked<P>>() {
        parts.edit().fill(P::DEFAULT);
    }
}

/// Kept between draws, so that a steady one does not allocate.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// The slots that have changed, and whether that can be in what they hold.
    changed: Vec<(Range<usize>, bool)>,
    is_stale: Vec<bool>,
    stale: Vec<usize>,
    parts: Vec<usize>,
}

impl Column for Scratch {
    fn follow(&mut self, _: SlotChange<'_>) {}
}

type WorkOut<'a, F> = &'a mut dyn FnMut(&mut Slots<F>, usize, &mut [usize]);

/// Calls `work_out` with each container that has the effect and whose parts may have changed, and with those parts.
pub(crate) fn each_stale<F: Family, E: Recipe, P: Attribute>(slots: &mut Slots<F>, work_out: WorkOut<'_, F>) {
    let Some(mut scratch) = slots.column_mut::<Scratch>().map(std::mem::take) else { return };
    let (Scratch { changed, is_stale, stale, parts }, len) = (&mut scratch, slots.len());
    let (built_in, optional) = slots.for_gpu();
    for column in built_in.into_iter().chain(optional).filter(|column| column.bytes.len() == len * column.stride) {
        changed.extend(column.changes.runs(len).map(|run| (run, column.name == P::NAME || column.name == "parent")));
    }

    is_stale.resize(len, false);
    for (run, is_about_parts) in changed.drain(..) {
        for slot in run {
            let itself = Some(slot).filter(|_| is_about_parts && own::<F, E>(slots, slot).is_some());
            let mut around = slots.links().get(slot).and_then(|link| link.parent());
            let outer = std::iter::from_fn(|| {
                let found = owner::<F, E>(slots, around?)?;
                around = slots.links()[found].parent();
                Some(found)
            });
            stale.extend(
                itself.into_iter().chain(outer).filter(|&group| !std::mem::replace(&mut is_stale[group], true)),
            );
        }
    }
    for group in stale.drain(..) {
        is_stale[group] = false;
        parts.clear();
        slots.dependents(group, &mut |part| parts.push(part));
        work_out(slots, group, parts);
    }
    *slots.column_or_default() = scratch;
}

/// From a quad's picture to the space that it is in.
pub(crate) fn placement(quad: &Quad) -> Affine2 {
    Affine2::from_mat2_translation(quad.axes, quad.position - quad.axes * quad.pivot)
}
