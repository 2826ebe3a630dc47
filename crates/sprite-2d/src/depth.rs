use spriggan_engine_core::DepthUse;

use crate::ViewError;

/// How a layer uses a depth buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DepthBuffer {
    /// Each sprite's z is its depth, and fragments whose alpha is below the cutoff are discarded.
    Cutout(f32),
    /// Each sprite's place in the sorted order is its depth. Opaque fragments go first, and the others follow.
    Hybrid,
    /// It is drawn in a 3D scene, where each sprite has one of the [`Depths`](crate::Depths).
    Hosted(DepthUse),
}

/// The values of z that a depth buffer tells apart. A sprite outside them is drawn as if it were at the nearer end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZRange {
    far: f32,
    near: f32,
}

impl ZRange {
    /// How many depths a range is divided into.
    pub const STEPS: u32 = 1 << 20;

    /// From the back to the front, so `far` is the lower.
    pub fn new(far: f32, near: f32) -> Result<Self, ViewError> {
        let range = Self { far, near };
        if far < near && range.steps_per_unit().is_normal() { Ok(range) } else { Err(ViewError::EmptyZRange) }
    }

    /// The z at the back.
    pub fn far(self) -> f32 {
        self.far
    }

    /// The z at the front.
    pub fn near(self) -> f32 {
        self.near
    }

    /// How many depths lie in one unit of z.
    #[doc(hidden)]
    pub fn steps_per_unit(self) -> f32 {
        Self::STEPS as f32 / (self.near - self.far)
    }

    /// Which depth `z` has, exactly as the shader works it out. NaN is in front, as it is in a sort.
    #[doc(hidden)]
    pub fn step_of(self, z: f32) -> u32 {
        let step = if z.is_nan() { u32::MAX } else { ((z - self.far) * self.steps_per_unit()) as u32 };
        step.min(Self::STEPS - 1)
    }
}

/// From -1000 to 1000.
impl Default for ZRange {
    fn default() -> Self {
        Self { far: -1000.0, near: 1000.0 }
    }
}
