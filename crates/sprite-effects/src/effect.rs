use std::{fmt::Debug, ops::RangeInclusive};

use bytemuck::Pod;
use spriggan_engine_core::Color;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Family, Growth, ShaderHook, Slots, SpriteError, Step};

use crate::{Easing, EffectTimer};

/// The kinds of effect. A sprite has at most one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectKind {
    /// [`Flash`](crate::Flash).
    Flash,
    /// [`Squash`](crate::Squash).
    Squash,
    /// [`Shake`](crate::Shake).
    Shake,
    /// [`PaletteSwap`](crate::PaletteSwap).
    PaletteSwap,
    /// [`Dissolve`](crate::Dissolve).
    Dissolve,
    /// [`Silhouette`](crate::Silhouette).
    Silhouette,
    /// [`Outline`](crate::Outline).
    Outline,
}

/// An effect has run to its end. One that is stopped or restarted, or whose sprite is removed first, reports nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectEvent {
    /// The sprite, which may since have been removed. One that had no handle is given one when the effect starts.
    pub sprite: Handle,
    /// Which of its effects it was.
    pub kind: EffectKind,
}

/// The settings of any of this crate's effects.
pub trait Effect: Recipe {}

impl<E: Recipe> Effect for E {}

/// What a [`Track`](crate::track::Track) needs to know of its kind of effect.
pub trait Recipe: Clone + Debug + Send + Sync + 'static {
    /// What the shader reads. All zeros is no effect.
    type Row: Pod + Debug + Send + Sync;

    const KIND: EffectKind;
    /// The name of its column and its hook.
    const NAME: &'static str;

    fn hook() -> ShaderHook;

    fn check(&self, atlas: &Atlas) -> Result<(), SpriteError>;

    /// The row before any [`update`](Self::update). Whatever else the shader needs is put in `slots`.
    fn start<F: Family>(&self, slots: &mut Slots<F>, slot: usize) -> Self::Row;

    fn timer(&self) -> Option<EffectTimer> {
        None
    }

    fn update(&self, _fraction: f32, _easing: Easing, _row: &mut Self::Row) {}

    fn finish(&self, _slot: usize, _step: &mut Step<'_>) {}

    fn growth(&self) -> Growth {
        Growth::NONE
    }

    /// Drops the columns that [`start`](Self::start) added.
    fn clean_up<F: Family>(_slots: &mut Slots<F>) {}
}

pub(crate) fn check_range(what: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), SpriteError> {
    match value.is_finite() {
        true if range.contains(&value) => Ok(()),
        true => Err(SpriteError::OutOfRange(what)),
        false => Err(SpriteError::NotFinite(what)),
    }
}

/// A row's first word, which must not be zero even when the fraction is.
#[inline]
pub(crate) fn fraction_word(fraction: f32) -> u32 {
    fraction.to_bits() | 1 << 31
}

pub(crate) fn color_word(Color { r, g, b, a }: Color) -> u32 {
    u32::from_le_bytes([r, g, b, a])
}
