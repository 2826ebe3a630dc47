use std::{fmt::Debug, ops::RangeInclusive};

use bytemuck::Pod;
use spriggan_engine_core::Color;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Family, Growth, ParentLink, ShaderHook, Slots, SpriteError, Step};

use crate::{Easing, EffectTimer, track::Track};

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

    fn hook<F: Family>(slots: &Slots<F>) -> ShaderHook;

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

    /// Has what it knows of groups worked out again, since changes to them were not followed.
    fn forget_groups<F: Family>(_slots: &mut Slots<F>) {}

    /// Drops the columns that [`start`](Self::start) added.
    fn clean_up<F: Family>(_slots: &mut Slots<F>) {}
}

/// A slot's own effect of a kind, and its row.
pub(crate) fn own<F: Family, E: Recipe>(slots: &Slots<F>, slot: usize) -> Option<(&E, E::Row)> {
    let track = slots.column::<Track<E>>()?;
    Some((track.get(slot)?, track.rows[slot]))
}

/// The slot whose effect of a kind applies to a sprite: its own, or else that of the nearest container that has one.
pub(crate) fn owner<F: Family, E: Recipe>(slots: &Slots<F>, slot: usize) -> Option<usize> {
    let track = slots.column::<Track<E>>()?;
    std::iter::once(slot).chain(ParentLink::ancestors(slots.links(), slot)).find(|&slot| track.get(slot).is_some())
}

/// The effect of a kind that applies to a sprite, with its [`owner`] and its row.
pub(crate) fn applied<F: Family, E: Recipe>(slots: &Slots<F>, slot: usize) -> Option<(usize, &E, E::Row)> {
    let owner = owner::<F, E>(slots, slot)?;
    own::<F, E>(slots, owner).map(|(effect, row)| (owner, effect, row))
}

/// The twin's `growth`, for a kind that moves what has it.
pub(crate) fn own_growth<F: Family, E: Recipe>(slots: &Slots<F>, slot: usize) -> Growth {
    own::<F, E>(slots, slot).map_or(Growth::NONE, |(effect, _)| effect.growth())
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
