mod field;

use bytemuck::NoUninit;
use spriggan_engine_core::{Color, Timing, Vec2};
use spriggan_shaders::{EFFECT_DISSOLVE, EFFECT_DISSOLVE_ALONE, EFFECT_DISSOLVE_GROUPS};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Attribute, Family, ShaderHook, Slots, SpriteError, Step, Tracked, Twin};

use self::field::{Part, alpha, hides, prepare};
use crate::{
    Easing, EffectKind, EffectTimer,
    effect::{Recipe, check_range, color_word, fraction_word},
    groups,
    timer::timer_builders,
};

const REVEALS: u32 = 1 << 8;

/// Takes a sprite away pixel by pixel, or brings it in. Its [`Pattern`] gives each pixel a value from 0 to 1, and a
/// pixel is gone while that is below the progress.
///
/// By default it takes 0.35 s of the game's time, and eases by `SineInOut`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dissolve {
    /// The order that pixels go in.
    pub pattern: Pattern,
    /// Whether it runs backwards, from nothing to the whole sprite. It does not make a hidden sprite visible.
    pub reveals: bool,
    /// How far ahead of the progress the edge's colour reaches, in the pattern's values. The default is 0.
    pub edge_width: f32,
    /// The colour of the pixels that are about to go. Its alpha is its strength.
    pub edge_color: Color,
    /// How many grains of noise there are across and down the picture. The default is 24 by 24.
    pub grains: Vec2,
    /// Which noise it is.
    pub seed: u32,
    /// What becomes of the sprite at the end.
    pub completion: Completion,
    /// How it moves.
    pub timer: EffectTimer,
}

/// The order in which a [`Dissolve`] takes pixels. It spans the untrimmed picture, or the box around all that a
/// container holds. It turns with the sprite, but is not mirrored by its flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Grain by grain, at random.
    #[default]
    Noise,
    /// From the left.
    LeftToRight,
    /// From the right.
    RightToLeft,
    /// From the top.
    TopToBottom,
    /// From the bottom.
    BottomToTop,
    /// From the centre outwards.
    RadialOut,
    /// From the rim inwards.
    RadialIn,
    /// From the darkest parts of this frame of the atlas to its lightest, by Rec. 709 luminance.
    Mask(FrameId),
}

/// What becomes of a sprite when its [`Dissolve`] ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Completion {
    /// It shows whole.
    #[default]
    Restore,
    /// It is made invisible.
    Hide,
    /// It is removed, and the last sprite takes its index.
    Remove,
}

impl Dissolve {
    /// A dissolve that hides, in this pattern.
    pub const fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            reveals: false,
            edge_width: 0.0,
            edge_color: Color::rgba(255, 255, 255, 0),
            grains: Vec2::splat(24.0),
            seed: 0,
            completion: Completion::Restore,
            timer: EffectTimer::new(350, Easing::SineInOut, Timing::Scaled),
        }
    }

    /// Sets [`reveals`](Self::reveals).
    #[must_use]
    pub const fn reveal(self) -> Self {
        Self { reveals: true, ..self }
    }

    /// Sets [`edge_width`](Self::edge_width) and [`edge_color`](Self::edge_color).
    #[must_use]
    pub const fn edge(self, edge_width: f32, edge_color: Color) -> Self {
        Self { edge_width, edge_color, ..self }
    }

    /// Sets [`grains`](field@Self::grains).
    #[must_use]
    pub fn grains(self, grains: impl Into<Vec2>) -> Self {
        Self { grains: grains.into(), ..self }
    }

    /// Sets [`seed`](field@Self::seed).
    #[must_use]
    pub const fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`completion`](Self::completion).
    #[must_use]
    pub const fn then(self, completion: Completion) -> Self {
        Self { completion, ..self }
    }

    timer_builders!();
}

impl Default for Dissolve {
    fn default() -> Self {
        Self::new(Pattern::Noise)
    }
}

/// What does not change as it runs, in a column of its own so that it is uploaded once.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
struct Style([u32; 6]);

impl Attribute for Style {
    const NAME: &'static str = "dissolve_style";
    const DEFAULT: Self = Self([0; 6]);
}

impl Recipe for Dissolve {
    type Row = u32;

    const KIND: EffectKind = EffectKind::Dissolve;
    const NAME: &'static str = "dissolve";

    fn hook<F: Family>(slots: &Slots<F>) -> ShaderHook {
        let rest = if groups::are_used::<F, Part>(slots) { EFFECT_DISSOLVE_GROUPS } else { EFFECT_DISSOLVE_ALONE };
        let twin =
            &const { Twin::<F> { hides: Some(hides), alpha: Some(alpha), prepare: Some(prepare), ..Twin::NONE } };
        ShaderHook::new(Self::NAME, String::from(EFFECT_DISSOLVE) + rest).vertex().color().twin(twin)
    }

    fn check(&self, atlas: &Atlas) -> Result<(), SpriteError> {
        if let Pattern::Mask(mask) = self.pattern {
            atlas.index_of(mask)?;
        }
        check_range("dissolve's edge width", self.edge_width, 0.0..=f32::MAX)?;
        let grains = self.grains.to_array();
        grains.into_iter().try_for_each(|count| check_range("dissolve's number of grains", count, 1.0..=65_536.0))
    }

    fn start<F: Family>(&self, slots: &mut Slots<F>, slot: usize) -> Self::Row {
        let (pattern, argument) = match self.pattern {
            Pattern::Noise => (0, self.seed),
            Pattern::LeftToRight => (1, 0),
            Pattern::RightToLeft => (2, 0),
            Pattern::TopToBottom => (3, 0),
            Pattern::BottomToTop => (4, 0),
            Pattern::RadialOut => (5, 0),
            Pattern::RadialIn => (6, 0),
            Pattern::Mask(mask) => (7, mask.index()),
        };
        let [width, across, down] = [self.edge_width, self.grains.x, self.grains.y].map(f32::to_bits);
        let flags = if self.reveals { REVEALS } else { 0 };
        slots.set_attribute(slot, Style([pattern | flags, width, color_word(self.edge_color), across, down, argument]));
        groups::start::<F, Part>(slots, slot);
        0
    }

    fn timer(&self) -> Option<EffectTimer> {
        Some(self.timer)
    }

    #[inline]
    fn update(&self, fraction: f32, easing: Easing, row: &mut Self::Row) {
        *row = fraction_word(easing.apply(fraction));
    }

    fn finish(&self, slot: usize, step: &mut Step<'_>) {
        match self.completion {
            Completion::Restore => {}
            Completion::Hide => step.set_visible(slot, false),
            Completion::Remove => step.remove(slot),
        }
    }

    fn forget_groups<F: Family>(slots: &mut Slots<F>) {
        groups::forget::<F, Part>(slots);
    }

    fn clean_up<F: Family>(slots: &mut Slots<F>) {
        slots.remove_column::<Tracked<Part>>();
        slots.remove_column::<Tracked<Style>>();
    }
}
