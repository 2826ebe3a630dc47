//! Passes over the blocks of a layer that cannot reach a place, by little more than their positions.

use std::ops::Range;

use spriggan_engine_core::Vec2;
use spriggan_gpu_array::{BLOCK, Memo};
use spriggan_sprite_2d::{HitBoxes, LayerSlots};
use spriggan_sprite_store::{Look, ParentLink};

/// The slots that may reach the upright rectangle of the layer with this centre and half size, where a pixel is `pixel` long.
pub(crate) fn near(slots: &LayerSlots, (center, half_size): (Vec2, Vec2), pixel: f32) -> impl Iterator<Item = usize> {
    let (positions, links, growth) =
        (slots.positions(), slots.parent_links.and_then(|find| find(slots)), slots.growth());
    let boxes = slots.column::<HitBoxes>().map(|boxes| &boxes.0);
    let largest_scale = || {
        let scale = |_, look: &Look| if look.has_empty_frame() { look.size().abs().max_element() } else { 0.0 };
        (0..slots.len().div_ceil(BLOCK))
            .map(|block| slots.looks().block_most(block, Memo::Scale, scale))
            .fold(0.0, f32::max)
    };
    let scale = if links.is_none() { 0.0 } else { largest_scale() * (1.0 + growth.relative) };
    // How far something reaches from a container, given how far it does inside that.
    let outside = move |inside: f32| inside * scale + 2.0 * growth.absolute;
    let widening_of = slots.widenings();
    let distance = move |position: Vec2| (position - center).abs() - half_size;
    let mut search = slots.position_index().and_then(|index| index.search(positions, (center, half_size)));
    let mut is_ruled_out = move |run: &Range<usize>, reach: f32| {
        search.as_mut().is_some_and(|search| search.rules_out(run.start / BLOCK, reach * SLACK))
    };

    // Keeps a run that may be near, with how far any of its slots can be and still count.
    let if_near = move |(run, reach): (Range<usize>, f32)| {
        let widening = widening_of(&run, reach);
        let on_screen = |reach| widening.map_or(reach, |widening| widening.apply(reach, pixel));
        let Some(links) = links else {
            let reach = on_screen(reach);
            let is_near = !is_ruled_out(&run, reach)
                && any_nearby(&positions[run.clone()], reach, |position| distance(position).to_array());
            return is_near.then_some((run, reach * SLACK));
        };
        let block = run.start / BLOCK;
        let offset = positions.block_most(block, Memo::Extent, |slot, position| {
            if links[slot].parent().is_some() { position.length() } else { 0.0 }
        });
        let box_reach = boxes.map_or(0.0, |boxes| {
            boxes.block_most(block, Memo::Extent, |_, rect| {
                rect.map_or(0.0, |rect| rect.min.abs().max(rect.max.abs()).length())
            })
        });
        let own = reach.max(outside(box_reach));
        // After these few, each slot is at the top level, or directly inside one of this block that is.
        let tangled = links.block_most(block, Memo::Extent, |slot, link| {
            let is_simple =
                link.parent().is_none_or(|parent| run.contains(&parent) && links[parent].parent().is_none());
            if is_simple { 0.0 } else { (slot + 1 - run.start) as f32 }
        });
        let roots = Roots::of(run.start..run.end.min(run.start + tangled as usize), links, positions, distance);
        let reach = (0..roots.further_levels)
            .fold(own.max(outside(offset + own)), |reach, _| reach.max(outside(roots.further_offset + reach)));
        let reach = on_screen(reach);
        let is_near = |(link, &position): (&ParentLink, &Vec2)| {
            let Vec2 { x, y } = distance(position);
            link.parent().is_none() & (x <= reach * SLACK) & (y <= reach * SLACK)
        };
        // Without an early exit, this vectorises.
        let tops = links[run.clone()].iter().zip(&positions[run.clone()]);
        let is_near = (!is_ruled_out(&run, reach) && tops.fold(false, |any, top| any | is_near(top)))
            || roots.nearest <= reach * SLACK;
        (is_near || reach.is_nan()).then_some((run, f32::INFINITY))
    };
    let is_far = move |slot: usize, reach: f32| distance(positions[slot]).max_element() > reach;
    slots.reaches().filter_map(if_near).flat_map(move |(run, reach)| run.filter(move |&slot| !is_far(slot, reach)))
}

/// The top-level slots that some slots are, or are in.
struct Roots {
    /// How far the nearest is from the place.
    nearest: f32,
    /// The most containers between one and a slot, and the furthest that any of those is from its own.
    further_levels: usize,
    further_offset: f32,
}

impl Roots {
    #[inline]
    fn of(run: Range<usize>, links: &[ParentLink], positions: &[Vec2], distance: impl Fn(Vec2) -> Vec2) -> Self {
        let mut this = Self { nearest: f32::INFINITY, further_levels: 0, further_offset: 0.0 };
        for (link, slot) in links[run.clone()].iter().zip(run) {
            let (mut root, mut levels) = (link.parent().unwrap_or(slot), 0);
            while let Some(outer) = links[root].parent() {
                levels += 1;
                this.further_levels = this.further_levels.max(levels);
                this.further_offset = this.further_offset.max(positions[root].abs().element_sum());
                root = outer;
            }
            // In this form each is one instruction.
            let Vec2 { x, y } = distance(positions[root]);
            let far = if x > y { x } else { y };
            this.nearest = if far < this.nearest { far } else { this.nearest };
        }
        this
    }
}

/// Covers the rounding in which a quick test differs from an exact one.
pub(crate) const SLACK: f32 = 1.01;

/// Whether `distance` leaves any of a run of positions within `reach`. A NaN counts, so the exact test decides it.
#[inline]
pub(crate) fn any_nearby<P: Copy>(positions: &[P], reach: f32, distance: impl Fn(P) -> [f32; 2]) -> bool {
    let reach = reach * SLACK;
    let is_far = |[x, y]: [f32; 2]| (x > reach) | (y > reach);
    // Nearly every run is far, and without an early exit this loop vectorises.
    !positions.iter().fold(true, |all, &position| all & is_far(distance(position)))
}
