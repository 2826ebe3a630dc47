use spriggan_engine_core::{Frame, glam::Vec3};
use spriggan_sprite_pipeline::{Culling, DrawError, PieceTable, QuadSource};
use spriggan_sprite_store::{Cursor, Family, Growth, ParentLink, Records, Slots, SpriteError};

use crate::{
    Listed, Window, choice,
    cpu::{Inputs, REACH_SLACK, list_in_view},
};

/// Orders and culls one store in one view, where some slots are drawn as many quads. That is done on the CPU, which has to know
/// where in the order each of those comes. It holds nothing while there are none.
#[derive(Debug, Default)]
pub struct PieceOrder(Option<Box<State>>);

#[derive(Debug, Default)]
struct State {
    listed: Vec<u32>,
    /// What they were found from. While it stays the same, so do they.
    made_for: Option<MadeFor>,
    positions: Cursor,
    table: PieceTable,
}

#[derive(Debug, PartialEq)]
enum MadeFor {
    /// So many slots in the order that has this number, with the view if that decides it.
    All(usize, u64, Option<Window>),
    InView(Inputs),
}

impl PieceOrder {
    /// Whether a store needs it.
    pub fn is_wanted<F: Family>(&mut self, slots: &Slots<F>) -> bool {
        self.0.take_if(|_| !slots.has_pieces());
        slots.has_pieces()
    }

    /// As [`CpuCuller::cull`](crate::CpuCuller::cull). `shows` guesses whether a slot is in view.
    ///
    /// # Errors
    ///
    /// The store's positions are only on the GPU, it has too many quads, or the device is lost or out of memory.
    pub fn apply<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        (window, in_space): (Window, impl Fn(F::Position) -> Vec3),
        (slots, order): (&mut Slots<F>, &mut dyn Listed<F>),
        shows: impl Fn(&Slots<F>, usize) -> bool,
        source: &mut QuadSource,
    ) -> Result<(), DrawError> {
        if slots.position_buffer(frame.gpu()).is_some() {
            return Err(
                SpriteError::Conflict { wanted: "a mesh or an emitter", present: "a buffer of positions" }.into()
            );
        }
        let this = &mut **self.0.get_or_insert_default();
        let may_cull =
            slots.has_known_reaches() && !slots.has_screen_sizes() && slots.extension() != Some(&Culling::Never);
        let was_culled = matches!(this.made_for, Some(MadeFor::InView(_)));
        let culls_sprites = may_cull && choice::is_wanted(slots, |slot| shows(slots, slot), was_culled);

        let revision = order.prepare(frame, slots);
        let is_by_view = revision == Some(u64::MAX);
        let has_moved = !slots.positions().changes_since(&mut this.positions).is_empty();
        let made_for = revision.map(|revision| match culls_sprites {
            true => MadeFor::InView(Inputs::new(slots, source, revision, window)),
            false => MadeFor::All(slots.len(), revision, is_by_view.then_some(window)),
        });
        let has_changed = made_for.is_none() || made_for != this.made_for || (is_by_view && has_moved);
        if has_changed {
            let listed = &mut this.listed;
            listed.clear();
            match culls_sprites {
                true => list_in_view(slots, &window, &in_space, listed),
                false => listed.extend(0..slots.len() as u32),
            }
            match revision {
                Some(_) => order.sort(frame, slots, listed),
                None => slots.sort_by_place(listed),
            }
            frame.stats_mut().culls += u32::from(culls_sprites);
            this.made_for = made_for;
        }

        let Some(records) = slots.pieced() else { return Ok(()) };
        let growth = slots.growth();
        let shows = |slot: usize| {
            let is_missed = |(center, radius)| window.misses(center, radius);
            slots.looks()[slot].is_visible()
                && !(may_cull && ball_around((slots, records), slot, growth, &in_space).is_some_and(is_missed))
        };
        this.table.update((slots, records), (&this.listed, has_changed), shows)?;
        this.table.apply(frame, source)
    }
}

/// The centre and radius of a ball that holds a slot's pieces, unless the effects of its containers can move them anywhere.
fn ball_around<F: Family>(
    (slots, records): (&Slots<F>, &Records),
    slot: usize,
    growth: Growth,
    in_space: impl Fn(F::Position) -> Vec3,
) -> Option<(Vec3, f32)> {
    let (center, radius) = records.pieces(slot)?.loose.or_else(|| {
        let is_held = ParentLink::root(slots.links(), slot) != slot;
        let placed = slots.transform(slot);
        let center = if is_held { placed.translation.extend(0.0) } else { in_space(slots.positions()[slot]) };
        let scale = placed.x_axis.length().hypot(placed.y_axis.length());
        (!is_held || growth == Growth::NONE).then(|| (center, records.extent(slot) * scale))
    })?;
    Some((center, radius * REACH_SLACK * (1.0 + 2.0 * (growth.relative + growth.texels)) + 2.0 * growth.absolute))
}
