use std::f32::consts::TAU;

use spriggan_engine_core::Vec2;

use crate::occluder::Occluder;

/// In a circle that has to be made of edges, because a light is inside it.
const CIRCLE_SIDES: u32 = 32;

/// One edge or one circle of an occluder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocker {
    /// An edge is solid on the right as it goes from `a` to `b`. Both are a circle's centre.
    pub(crate) a: Vec2,
    pub(crate) b: Vec2,
    /// Zero for an edge.
    pub(crate) radius: f32,
    pub(crate) height: f32,
    /// The [tag](crate::carrier::first_tag) of the sprite that it follows and does not shade, or zero.
    pub(crate) owner: u32,
}

impl Blocker {
    /// Whether it may let light reach some of what is behind it.
    #[inline]
    pub(crate) fn is_partial(&self) -> bool {
        self.height < Occluder::TALLEST || self.owner != 0
    }

    pub(crate) fn is_circle(&self) -> bool {
        self.radius > 0.0
    }

    /// How near it comes to the origin.
    #[inline]
    pub(crate) fn nearest(&self) -> f32 {
        let step = self.b - self.a;
        let along = (-self.a.dot(step) / step.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        (self.a + step * along).length() - self.radius
    }

    /// How far it goes from the origin.
    #[inline]
    pub(crate) fn furthest(&self) -> f32 {
        self.a.length_squared().max(self.b.length_squared()).sqrt() + self.radius
    }

    /// Whether any part of a light of this radius, at the origin, is behind it. Otherwise it faces only points that are on the
    /// light's side.
    #[inline]
    pub(crate) fn may_hide(&self, radius: f32) -> bool {
        let behind = self.a.perp_dot(self.b);
        behind >= 0.0 || behind * behind < radius * radius * self.a.distance_squared(self.b)
    }

    /// Whether all of such a light is. A circle has no side.
    #[inline]
    pub(crate) fn has_behind_it(&self, radius: f32) -> bool {
        let behind = self.a.perp_dot(self.b);
        behind > 0.0 && behind * behind > radius * radius * self.a.distance_squared(self.b)
    }

    /// Adds a circle's outline.
    #[cold]
    pub(crate) fn push_sides(self, edges: &mut Vec<Self>) {
        let corner = |number: u32| {
            self.a + self.radius * Vec2::from_angle(TAU * (number % CIRCLE_SIDES) as f32 / CIRCLE_SIDES as f32)
        };
        edges.extend((0..CIRCLE_SIDES).map(|side| Self { a: corner(side), b: corner(side + 1), radius: 0.0, ..self }));
    }
}
