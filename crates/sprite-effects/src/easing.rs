use std::f32::consts::FRAC_PI_2;

/// How an effect's progress follows its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Easing {
    /// Evenly.
    #[default]
    Linear,
    /// Starting gently, along a quarter of a sine wave.
    SineIn,
    /// Ending gently.
    SineOut,
    /// Starting and ending gently.
    SineInOut,
    /// Starting slowly, along a parabola.
    QuadraticIn,
    /// Ending slowly.
    QuadraticOut,
    /// Starting and ending slowly.
    QuadraticInOut,
    /// Starting very slowly, along a cubic.
    CubicIn,
    /// Ending very slowly.
    CubicOut,
    /// Starting and ending very slowly.
    CubicInOut,
}

impl Easing {
    /// The progress at a fraction of the time. Both run from 0 to 1.
    #[inline(always)]
    pub fn apply(self, fraction: f32) -> f32 {
        let p = fraction.clamp(0.0, 1.0);
        let both_ends =
            |rise: fn(f32) -> f32| if p < 0.5 { rise(2.0 * p) / 2.0 } else { 1.0 - rise(2.0 - 2.0 * p) / 2.0 };
        match self {
            Self::Linear => p,
            Self::SineIn => 1.0 - quarter_sine(1.0 - p),
            Self::SineOut => quarter_sine(p),
            Self::SineInOut => 0.5 + 0.5 * quarter_sine(2.0 * p - 1.0),
            Self::QuadraticIn => p * p,
            Self::QuadraticOut => 1.0 - (1.0 - p).powi(2),
            Self::QuadraticInOut => both_ends(|p| p * p),
            Self::CubicIn => p * p * p,
            Self::CubicOut => 1.0 - (1.0 - p).powi(3),
            Self::CubicInOut => both_ends(|p| p * p * p),
        }
    }
}

/// The sine of so many quarter turns, from -1 to 1. Its series is quicker than the library's, is the same on every
/// platform, and ends just past 1, so that the clamp makes the ends exact.
#[inline]
fn quarter_sine(quarters: f32) -> f32 {
    let x = quarters * FRAC_PI_2;
    let square = x * x;
    let series =
        1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0 + square * (1.0 / 362_880.0))));
    (x * series).clamp(-1.0, 1.0)
}
