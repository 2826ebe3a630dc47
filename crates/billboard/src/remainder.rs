use bytemuck::NoUninit;
use spriggan_engine_core::glam::{DVec3, Vec3};
use spriggan_sprite_store::{Attribute, Column, SlotChange};

/// What rounding to `f32` took from a billboard's position. Only a system that has one far from its origin keeps these.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub struct Remainder(pub(crate) Vec3);

impl Remainder {
    /// A stored position with its remainder. That is held to what rounding could have taken, since the position may
    /// have been changed through its column.
    #[inline]
    pub fn of(position: Vec3, remainder: Option<&Self>) -> DVec3 {
        let most = position.abs() * (f32::EPSILON / 2.0);
        position.as_dvec3() + remainder.map_or(DVec3::ZERO, |remainder| remainder.0.max(-most).min(most).as_dvec3())
    }
}

impl Attribute for Remainder {
    const NAME: &'static str = "remainder";
    const DEFAULT: Self = Self(Vec3::ZERO);
}

/// Remainders that are too small to see, and so stay off the GPU. They still add up when a billboard creeps.
#[derive(Debug, Default)]
pub(crate) struct UnseenRemainders(pub(crate) Vec<Remainder>);

impl Column for UnseenRemainders {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.0, || Remainder::DEFAULT);
    }
}
