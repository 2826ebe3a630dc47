use spriggan_engine_core::Color;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::{Family, Growth, ShaderHook, Slots, SpriteError};

use crate::{
    EffectKind,
    effect::{Recipe, check_range, color_word},
};

/// A line around what the picture covers. It reaches past the frame's edge, and never reads a neighbouring frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its colour, which the sprite's tint fades but does not change. The default is black.
    pub color: Color,
    /// In texels of the frame, from 0 to 64. The default is 1. Above 4, it can skip over lines one texel thin.
    pub width: f32,
    /// Texels with no more alpha than this are not outlined. The default is 0.05.
    pub alpha_threshold: f32,
}

impl Outline {
    /// An outline of this colour.
    pub const fn new(color: Color) -> Self {
        Self { color, width: 1.0, alpha_threshold: 0.05 }
    }

    /// Sets [`width`](field@Self::width).
    #[must_use]
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets [`alpha_threshold`](field@Self::alpha_threshold).
    #[must_use]
    pub const fn alpha_threshold(self, alpha_threshold: f32) -> Self {
        Self { alpha_threshold, ..self }
    }
}

impl Default for Outline {
    fn default() -> Self {
        Self::new(Color::BLACK)
    }
}

impl Recipe for Outline {
    type Row = [u32; 3];

    const KIND: EffectKind = EffectKind::Outline;
    const NAME: &'static str = "outline";

    fn hook() -> ShaderHook {
        ShaderHook::new(Self::NAME, spriggan_shaders::EFFECT_OUTLINE).vertex().color()
    }

    fn check(&self, _: &Atlas) -> Result<(), SpriteError> {
        check_range("outline's width", self.width, 0.0..=64.0)?;
        check_range("outline's alpha threshold", self.alpha_threshold, 0.0..=1.0)
    }

    fn start<F: Family>(&self, _: &mut Slots<F>, _: usize) -> Self::Row {
        [self.width.to_bits(), color_word(self.color), self.alpha_threshold.to_bits()]
    }

    fn growth(&self) -> Growth {
        Growth { texels: self.width, ..Growth::NONE }
    }
}
