use std::fmt::Debug;

use bytemuck::Pod;
use spriggan_engine_core::Color;
use spriggan_sprite_atlas::{Atlas, FrameId};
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
    /// An [`Effect`] from another crate, by its name.
    Custom(&'static str),
}

impl EffectKind {
    /// The order of their hooks and their events.
    pub(crate) fn rank(self) -> i32 {
        match self {
            Self::Flash => 0,
            Self::Squash => 1,
            Self::Shake => 2,
            Self::PaletteSwap => 3,
            Self::Dissolve => 4,
            Self::Silhouette => 5,
            Self::Outline => 6,
            Self::Custom(_) => 7,
        }
    }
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

/// A kind of effect, whose value is the settings of one. The built-in kinds are written with it, and so can a program's own.
///
/// Each sprite has a [`Row`](Self::Row) in a column that the hook reads. The store runs the clock, keeps the rows with their
/// sprites, reports the end as an event, and drops it all when effects are cleared.
pub trait Effect: Clone + Debug + Send + Sync + 'static {
    /// What the shader reads, in whole words. It is all zeros for a sprite without the effect.
    type Row: Pod + Debug + Send + Sync;

    /// The name of its column and of its hook: a WGSL identifier that no other column of the store has.
    const NAME: &'static str;
    /// What its events and counts go by.
    const KIND: EffectKind = EffectKind::Custom(Self::NAME);

    /// Its hook, which has its [`NAME`](Self::NAME). The store sets the phase, the order and the growth.
    fn hook<F: Family>(slots: &Slots<F>) -> ShaderHook;

    /// Refuses settings that have no meaning, before anything changes.
    ///
    /// # Errors
    ///
    /// Whatever it returns is what starting the effect does.
    fn check(&self, _atlas: &Atlas) -> Result<(), SpriteError> {
        Ok(())
    }

    /// Names the frames that [`start`](Self::start) has had [admitted](Slots::admit), such as a mask.
    fn frames(&self, _each: &mut dyn FnMut(FrameId)) {}

    /// The row before any [`update`](Self::update). Whatever else the shader needs is put in `slots`.
    fn start<F: Family>(&self, slots: &mut Slots<F>, slot: usize) -> Self::Row;

    /// How long it lasts. With `None`, that is until it is stopped. All effects of a kind have a timer, or none does.
    fn timer(&self) -> Option<EffectTimer> {
        None
    }

    /// Writes the row for a `fraction` of its time, from 0 to 1.
    fn update(&self, _fraction: f32, _easing: Easing, _row: &mut Self::Row) {}

    /// What happens to the sprite when its time is up.
    fn finish(&self, _slot: usize, _step: &mut Step<'_>) {}

    /// The most that it can draw outside its sprite, for picks and bounds.
    fn growth(&self) -> Growth {
        Growth::NONE
    }

    /// Drops whatever [`start`](Self::start) put in `slots`, when effects are cleared.
    fn clean_up<F: Family>(_slots: &mut Slots<F>) {}
}

/// A row's first word, which must not be zero even when the fraction is.
#[inline]
pub(crate) fn fraction_word(fraction: f32) -> u32 {
    fraction.to_bits() | 1 << 31
}

pub(crate) fn color_word(Color { r, g, b, a }: Color) -> u32 {
    u32::from_le_bytes([r, g, b, a])
}
