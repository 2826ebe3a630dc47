use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{Vec2, glam::Vec3};

use crate::light::{Light2d, LightKind};

pub(crate) const IS_AMBIENT: u32 = 1 << 16;
pub(crate) const IS_DIRECTIONAL: u32 = 1 << 17;
pub(crate) const IS_SPOT: u32 = 1 << 18;
pub(crate) const HAS_PICTURE: u32 = 1 << 19;
pub(crate) const HAS_SHADOW: u32 = 1 << 20;
pub(crate) const SHADOW_BITS_SHIFT: u32 = 24;

/// One light, as `light_from` in `light_sum.wgsl` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    /// From the corner of the view's grid.
    pub(crate) position: Vec2,
    /// Zero if it shines everywhere.
    pub(crate) inverse_range: f32,
    pub(crate) flags: u32,
    color: Vec3,
    falloff: f32,
    height: f32,
    pub(crate) range: f32,
    /// The first texel of its shadow.
    pub(crate) shadow: u32,
    picture: u32,
    aim: Vec2,
    cone: [f32; 2],
}

impl Record {
    pub(crate) const TEXELS: usize = size_of::<Self>() / 16;

    /// With no shadow yet.
    pub(crate) fn new(light: &Light2d, position: Vec2, aim: Vec2) -> Self {
        let picture = light.picture.filter(|_| light.kind != LightKind::Ambient);
        let kind = match light.kind {
            LightKind::Ambient => IS_AMBIENT,
            LightKind::Point => 0,
            LightKind::Spot { .. } => IS_SPOT,
            LightKind::Directional => IS_DIRECTIONAL,
        };
        let range = light.range.max(1e-15);
        Self {
            position,
            inverse_range: if light.is_local() { range.recip() } else { 0.0 },
            flags: u32::from(light.mask) | kind | picture.map_or(0, |_| HAS_PICTURE),
            color: light.linear(),
            falloff: light.falloff,
            height: light.height,
            range,
            shadow: 0,
            picture: picture.map_or(0, |picture| picture.index()),
            aim,
            cone: light.cone(),
        }
    }
}
