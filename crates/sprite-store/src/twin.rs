use spriggan_engine_core::{
    Vec2,
    glam::{Mat2, Vec4},
};

use crate::{Family, Growth, Quad, Quads, Slots};

/// A [`ShaderHook`](crate::ShaderHook)'s part on the CPU, by which picks and bounds agree with what it draws.
#[derive(Debug)]
pub struct Twin<F: Family> {
    /// Its vertex stage, as it comes before containers.
    pub vertex: Option<fn(&Quads<'_, F>, usize, &mut Quad)>,
    /// Its pose stage.
    pub pose: Option<fn(&Slots<F>, usize, &mut Pose)>,
    /// Whether it leaves nothing of a sprite.
    pub hides: Option<fn(&Slots<F>, usize) -> bool>,
    /// What its stages for each pixel make of an alpha.
    pub alpha: Option<fn(&Fragment<'_, F>, f32) -> f32>,
    /// The most that it can add to one sprite or container, until that is given another effect.
    pub growth: Option<fn(&Slots<F>, usize) -> Growth>,
    /// Works out what its shader reads, before each draw.
    pub prepare: Option<fn(&mut Slots<F>)>,
}

impl<F: Family> Twin<F> {
    /// No part at all.
    pub const NONE: Self = Self { vertex: None, pose: None, hides: None, alpha: None, growth: None, prepare: None };
}

/// How a sprite or a container lies about its position: `Pose` in `quad.wgsl`.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The vectors along its picture's top and left edges.
    pub axes: Mat2,
    /// The point of that picture that is at its position.
    pub pivot: Vec2,
    /// Whether it is the sprite, and not a container around that.
    pub has_picture: bool,
}

/// One point of one sprite.
#[expect(missing_debug_implementations, reason = "it lends a closure")]
pub struct Fragment<'a, F: Family> {
    /// All the quads of its store.
    pub quads: &'a Quads<'a, F>,
    /// The sprite's slot.
    pub slot: usize,
    /// Its quad.
    pub quad: &'a Quad,
    /// The point, in fractions of its picture.
    pub point: Vec2,
    /// Reads a point of the frame that has an index, as sRGB and alpha from 0 to 1.
    pub sample: &'a dyn Fn(u32, Vec2) -> Vec4,
}

impl<F: Family> Fragment<'_, F> {
    /// The texel that the sprite shows at any point of its picture.
    pub fn texel_at(&self, point: Vec2) -> Vec4 {
        let shown = self.quad.scroll.map_or(point, |scroll| scroll.apply(point, self.quads.sampling().wrap));
        (self.sample)(self.quad.frame, shown)
    }

    /// Its alpha before the tint, as the hooks leave it.
    pub fn alpha(&self) -> f32 {
        let stages = self.quads.slots().twins().filter_map(|twin| twin.alpha);
        stages.fold(self.texel_at(self.point).w, |alpha, stage| stage(self, alpha))
    }
}
