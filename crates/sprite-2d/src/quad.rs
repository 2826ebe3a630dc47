//! The CPU's twin of the vertex shader, for bounds and picking.

use std::sync::Arc;

use spriggan_engine_core::{Vec2, glam::Mat2};
use spriggan_sprite_atlas::{AtlasContents, AtlasFrame};
use spriggan_sprite_store::{Pivot, Tracked};

use crate::{LayerSlots, Rect};

/// Where one sprite's untrimmed picture lies in its layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Where its pivot is.
    pub position: Vec2,
    /// The vectors along the picture's top and left edges.
    pub axes: Mat2,
    /// Its pivot, in fractions of the picture.
    pub pivot: Vec2,
}

impl Quad {
    /// Where a point of the picture is, given in fractions from its top left.
    #[inline]
    pub fn point_at(&self, fraction: Vec2) -> Vec2 {
        self.position + self.axes * (fraction - self.pivot)
    }

    /// The inverse of [`point_at`](Self::point_at). It is not finite for a quad with no area.
    #[inline]
    pub fn fraction_at(&self, point: Vec2) -> Vec2 {
        let offset = point - self.position;
        let unscaled = Vec2::new(offset.perp_dot(self.axes.y_axis), self.axes.x_axis.perp_dot(offset));
        self.pivot + unscaled / self.axes.determinant()
    }

    /// The corners of the picture, from its top left to its top right and on round.
    pub fn corners(&self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|fraction| self.point_at(fraction))
    }

    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        let [first, others @ ..] = self.corners();
        Rect::around(first, others)
    }
}

/// Works out the quads of one layer. Make it once for a batch of them.
#[derive(Debug)]
pub struct Quads<'a> {
    slots: &'a LayerSlots,
    atlas: Arc<AtlasContents>,
    own_pivots: &'a [Pivot],
}

impl<'a> Quads<'a> {
    /// For the layer as it is now.
    pub fn of(slots: &'a LayerSlots) -> Self {
        let own_pivots = slots.column::<Tracked<Pivot>>().map_or(&[][..], |pivots| pivots);
        Self { slots, atlas: slots.atlas().contents(), own_pivots }
    }

    /// The atlas that their frames are in.
    pub fn atlas(&self) -> &AtlasContents {
        &self.atlas
    }

    /// A sprite's quad and frame, unless it cannot be seen: it is hidden, its frame is empty, or it is not finite.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<(Quad, &AtlasFrame)> {
        let look = self.slots.looks().get(slot).filter(|look| look.is_visible())?;
        let frame = self.atlas.frames().get(look.frame_index() as usize).filter(|frame| !frame.rect.is_empty())?;
        let own_pivot = self.own_pivots.get(slot).and_then(|pivot| pivot.get());
        let pivot = own_pivot.or(self.slots.family.pivot).unwrap_or(frame.pivot);
        let quad = Quad { position: self.slots.positions()[slot], axes: look.axes(), pivot };
        (quad.position.is_finite() && quad.axes.is_finite()).then_some((quad, frame))
    }
}
