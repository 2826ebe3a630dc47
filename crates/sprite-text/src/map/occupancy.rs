//! Which parts of the screen have been given to labels. It answers in three ways, from the quickest to the most exact.

use std::ops::Range;

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;

use super::bit_grid::{BitGrid, CELL};

/// The height of a strip, in pixels.
const STRIP: f32 = 32.0;

#[derive(Debug, Default)]
pub(super) struct Occupancy {
    /// Where the middle line of even the lowest newcomer could not pass. One row of it turns most labels away.
    hopeless: BitGrid,
    /// The bit there of each label's left end.
    starts: Vec<u32>,
    /// How far that reaches from a box.
    keep_off: Vec2,
    taken: BitGrid,
    /// The boxes that touch each level strip.
    strips: Vec<Vec<Rect>>,
    top: f32,
}

impl Occupancy {
    /// Empties it. A newcomer's middle line must be in `area`, and at least `keep_off` from any box along one axis.
    pub(super) fn reset(&mut self, area: Rect, keep_off: Vec2) {
        let outer = area.grown(2.0 * CELL);
        self.taken.reset(area);
        self.hopeless.reset(outer);
        let [first, second, third, fourth] = outer.corners();
        for (from, to) in [(first, second), (second, third), (fourth, third), (first, fourth)] {
            self.hopeless.set(Rect { min: from, max: to });
        }
        // A cell that is only touched is not hopeless all over.
        (self.keep_off, self.top) = (keep_off - CELL, area.min.y);
        self.strips.iter_mut().for_each(Vec::clear);
        self.strips.resize_with((area.size().y / STRIP) as usize + 1, Vec::new);
    }

    /// Takes the left end of each label's middle line.
    #[inline]
    pub(super) fn set_starts(&mut self, starts: impl Iterator<Item = Vec2>) {
        self.hopeless.find_bits(starts, &mut self.starts);
    }

    /// The first of some of those labels that is worth a closer look. `widths` are in whole cells.
    pub(super) fn first_with_hope(&self, labels: Range<usize>, widths: &[u8]) -> Option<usize> {
        let mut lines = self.starts[labels.clone()].iter().zip(&widths[labels.clone()]);
        Some(labels.start + lines.position(|(&bit, &width)| !self.hopeless.is_any_set(bit, width))?)
    }

    /// Whether a box is sure to be clear of the others. It may miss a gap of less than two cells.
    pub(super) fn has_room(&self, rect: Rect) -> bool {
        self.taken.is_clear(rect)
    }

    /// The same, exactly.
    pub(super) fn is_clear(&self, rect: Rect) -> bool {
        !self.strips[self.strips_of(rect)].iter().flatten().any(|&other| rect.intersects(other))
    }

    pub(super) fn take(&mut self, rect: Rect) {
        self.taken.set(rect);
        let around = Rect { min: rect.min - self.keep_off, max: rect.max + self.keep_off };
        if around.min.cmple(around.max).all() {
            self.hopeless.set(around);
        }
        let strips = self.strips_of(rect);
        self.strips[strips].iter_mut().for_each(|strip| strip.push(rect));
    }

    fn strips_of(&self, rect: Rect) -> Range<usize> {
        let strip = |y: f32| (((y - self.top) / STRIP) as usize).min(self.strips.len() - 1);
        strip(rect.min.y)..strip(rect.max.y) + 1
    }
}
