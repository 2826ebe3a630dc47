//! The CPU's twin of the vertex shader, for bounds and picking.

use std::sync::Arc;

use spriggan_engine_core::{Vec2, glam::Mat2};
use spriggan_sprite_atlas::{AtlasContents, AtlasFrame};
use spriggan_sprite_store::{Pivot, Scroll, Z};

use crate::{LayerSlots, ParentLink, Rect};

/// One sprite as it is drawn, with all that it inherits from containers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Where its pivot is in the layer.
    pub position: Vec2,
    /// The vectors along the untrimmed picture's top and left edges.
    pub axes: Mat2,
    /// Its pivot, in fractions of that picture.
    pub pivot: Vec2,
    /// The part of the picture that is covered: what trimming kept, or all of it while it scrolls.
    pub region: Rect,
    /// How it scrolls, if it does.
    pub scroll: Option<Scroll>,
    /// The alpha of its tint, from 0 to 1.
    pub opacity: f32,
    /// Its z, as a depth buffer sees it.
    pub z: f32,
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

    /// The smallest upright rectangle around what it covers.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.region.corners().map(|fraction| self.point_at(fraction)))
    }
}

/// Works out the quads of one layer. Make it once for a batch of them.
#[derive(Debug)]
pub struct Quads<'a> {
    slots: &'a LayerSlots,
    atlas: Arc<AtlasContents>,
    own_pivots: &'a [Pivot],
    scrolls: &'a [Scroll],
    zs: &'a [Z],
    links: &'a [ParentLink],
}

impl<'a> Quads<'a> {
    /// For the layer as it is now.
    pub fn of(slots: &'a LayerSlots) -> Self {
        Self {
            slots,
            atlas: slots.atlas().contents(),
            own_pivots: slots.attributes(),
            scrolls: slots.attributes(),
            zs: slots.attributes(),
            links: slots.family.parent_links.map_or(&[], |links| links(slots)),
        }
    }

    /// The atlas that their frames are in.
    pub fn atlas(&self) -> &AtlasContents {
        &self.atlas
    }

    /// The containers that a slot is in, from the innermost.
    #[inline]
    pub fn ancestors(&self, slot: usize) -> impl Iterator<Item = usize> {
        let parent = |slot: &usize| self.links.get(*slot)?.parent();
        std::iter::successors(parent(&slot), parent)
    }

    /// A sprite's quad and frame, unless it cannot be seen: it is hidden, its frame is empty, or it is not finite.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<(Quad, &AtlasFrame)> {
        let (positions, looks) = (self.slots.positions(), self.slots.looks());
        let frame = looks.get(slot)?.frame_index() as usize;
        let frame = self.atlas.frames().get(frame).filter(|frame| !frame.rect.is_empty())?;
        let own_pivot = self.own_pivots.get(slot).and_then(|pivot| pivot.get());
        let scroll = self.scrolls.get(slot).copied().filter(|scroll| scroll.is_active());
        let [min, max] = if scroll.is_some() { [Vec2::ZERO, Vec2::ONE] } else { frame.trim() };
        let mut quad = Quad {
            position: Vec2::ZERO,
            axes: Mat2::IDENTITY,
            pivot: own_pivot.or(self.slots.pivot).unwrap_or(frame.pivot),
            region: Rect { min, max },
            scroll,
            opacity: 1.0,
            z: 0.0,
        };
        // The sprite places its picture just as each container then places the sprite.
        let mut next = Some(slot);
        while let Some(slot) = next {
            let (look, link) = (looks.get(slot).filter(|look| look.is_visible())?, self.links.get(slot));
            let axes = look.axes();
            quad.position = *positions.get(slot)? + axes * quad.position;
            quad.axes = axes * quad.axes;
            quad.opacity *= look.opacity();
            let inner_z = if link.is_some_and(|link| link.orders_by_z()) { quad.z } else { 0.0 };
            quad.z = self.zs.get(slot).map_or(0.0, |z| z.0) + inner_z;
            next = link.and_then(|link| link.parent());
        }
        (quad.position.is_finite() && quad.axes.is_finite()).then_some((quad, frame))
    }
}
