//! Effects that treat a container as one thing need to know how its parts lie. They work that out again only for the
//! groups that have changed inside, so moving one costs nothing.

use std::marker::PhantomData;

use spriggan_engine_core::glam::Affine2;
use spriggan_sprite_store::{Attribute, Cursor, Family, ParentLink, Quad, Slots, Tracked};

use crate::{
    Effect,
    track::{own_effect, owner},
};

/// Has a container's group worked out before the next draw. `P` is the attribute that holds the answer for each part.
pub(crate) fn start<F: Family, P: Attribute>(slots: &mut Slots<F>, slot: usize) {
    if slots.looks()[slot].has_empty_frame() {
        slots.column_or_default::<Tracked<P>>().edit()[slot] = P::DEFAULT;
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

/// Drops all that is known of groups.
pub(crate) fn clean_up<F: Family, P: Attribute>(slots: &mut Slots<F>) {
    slots.remove_column::<Tracked<P>>();
    slots.remove_extension::<(Groups, PhantomData<P>)>();
}

/// How far one effect has read each column, and lists that are kept so that a steady draw does not allocate.
#[derive(Default)]
struct Groups {
    cursors: Vec<Cursor>,
    is_stale: Vec<bool>,
    stale: Vec<usize>,
    parts: Vec<usize>,
}

type WorkOut<'a, F> = &'a mut dyn FnMut(&mut Slots<F>, usize, &mut [usize]);

/// Calls `work_out` with each container that has the effect and whose parts may have changed, and with those parts.
pub(crate) fn each_stale<F: Family, E: Effect, P: Attribute>(slots: &mut Slots<F>, work_out: WorkOut<'_, F>) {
    if !are_used::<F, P>(slots) {
        return;
    }
    let mut groups = std::mem::take(slots.extension_or_default::<(Groups, PhantomData<P>)>());
    let (Groups { cursors, is_stale, stale, parts }, len) = (&mut groups.0, slots.len());
    is_stale.resize(len, false);
    let built_in = [slots.positions().for_gpu("positions"), slots.looks().for_gpu("looks")];
    for (index, column) in built_in.into_iter().chain(slots.gpu_columns()).enumerate() {
        cursors.resize(cursors.len().max(index + 1), Cursor::default());
        let (changes, is_about_parts) =
            (column.changes_since(&mut cursors[index]), [P::NAME, ParentLink::NAME].contains(&column.name));
        // A table's rows are not slots.
        for slot in changes.filter(|_| column.bytes.len() == len * column.stride).flatten() {
            let itself = Some(slot).filter(|_| is_about_parts && own_effect::<F, E>(slots, slot).is_some());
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
        // The answers hold for the frames that the parts show now, so the CPU has to see those change.
        parts.iter().for_each(|&part| slots.take_frame_back(part));
        work_out(slots, group, parts);
    }
    // Its own answers are no news.
    for (column, cursor) in slots.gpu_columns().zip(&mut cursors[2..]).filter(|(column, _)| column.name == P::NAME) {
        column.changes_since(cursor);
    }
    *slots.extension_or_default() = groups;
}

/// From a quad's picture to the space that it is in.
pub(crate) fn placement(quad: &Quad) -> Affine2 {
    Affine2::from_mat2_translation(quad.axes, quad.position - quad.axes * quad.pivot)
}
