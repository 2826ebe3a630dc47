use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use spriggan::{
    Atlas, Color, Easing, EffectTimer, Family, Slots, SpriteError, Timing,
    extend::{Effect, ShaderHook},
};

/// A timed effect: a slanted band of light that crosses a sprite once, from its top left to its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shine {
    /// The light's colour, whose alpha is its strength.
    pub color: Color,
    /// How far the band reaches on each side of its middle, in fractions of the sprite.
    pub width: f32,
    /// How long it takes to cross.
    pub duration: Duration,
}

/// What `shine.wgsl` reads for each sprite. The width comes first, since only a sprite without the effect may start with zero.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ShineRow {
    width: f32,
    middle: f32,
    color: Color,
}

impl Effect for Shine {
    type Row = ShineRow;

    const NAME: &'static str = "shine";

    fn hook<F: Family>(_: &Slots<F>) -> ShaderHook {
        ShaderHook::new(Self::NAME, include_str!("shine.wgsl")).color()
    }

    fn check(&self, _: &Atlas) -> Result<(), SpriteError> {
        if self.width.is_normal() && self.width > 0.0 { Ok(()) } else { Err(SpriteError::OutOfRange("shine's width")) }
    }

    fn start<F: Family>(&self, _: &mut Slots<F>, _: usize) -> ShineRow {
        ShineRow { width: self.width, middle: 0.0, color: self.color }
    }

    fn timer(&self) -> Option<EffectTimer> {
        Some(EffectTimer::new(self.duration, Easing::Linear, Timing::Scaled))
    }

    fn update(&self, fraction: f32, easing: Easing, row: &mut ShineRow) {
        // It starts and ends wholly outside the sprite.
        row.middle = easing.apply(fraction) * (1.0 + 2.0 * self.width) - self.width;
    }
}
