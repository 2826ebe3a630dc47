use std::time::Duration;

use spriggan_engine_core::{Tick, Timing};

use crate::Easing;

/// How an effect that lasts for a time moves through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectTimer {
    /// How long it lasts. With zero, the next step finishes it.
    pub duration: Duration,
    /// How its progress follows the time.
    pub easing: Easing,
    /// Which clock it runs on.
    pub timing: Timing,
}

impl EffectTimer {
    /// A timer with these settings.
    pub const fn new(duration: Duration, easing: Easing, timing: Timing) -> Self {
        Self { duration, easing, timing }
    }
}

/// A running [`EffectTimer`], kept small because every step reads them all. Times are in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) elapsed: u64,
    duration: u64,
    fixed_step: u64,
    pace: Pace,
    pub(crate) easing: Easing,
}

#[derive(Clone, Copy, Debug)]
enum Pace {
    Scaled,
    Real,
    Fixed,
}

impl Clock {
    pub(crate) fn new(EffectTimer { duration, easing, timing }: EffectTimer) -> Self {
        let (pace, fixed_step) = match timing {
            Timing::Real => (Pace::Real, 0),
            Timing::Fixed(step) => (Pace::Fixed, nanoseconds(step)),
            _ => (Pace::Scaled, 0),
        };
        Self { elapsed: 0, duration: nanoseconds(duration), fixed_step, pace, easing }
    }

    /// A tick, as [`step`](Self::step) takes it.
    pub(crate) fn deltas(tick: Tick) -> [u64; 2] {
        [tick.delta, tick.real_delta].map(nanoseconds)
    }

    /// Returns whether its time has moved.
    #[inline]
    pub(crate) fn step(&mut self, [scaled, real]: [u64; 2]) -> bool {
        let delta = match self.pace {
            Pace::Scaled => scaled,
            Pace::Real => real,
            Pace::Fixed => self.fixed_step,
        };
        self.elapsed += delta;
        delta != 0
    }

    #[inline]
    pub(crate) fn has_ended(&self) -> bool {
        self.elapsed >= self.duration
    }

    #[inline]
    pub(crate) fn fraction(&self) -> f32 {
        if self.has_ended() { 1.0 } else { self.elapsed as i64 as f32 / self.duration as i64 as f32 }
    }
}

/// It fits an `i64`, which converts to a float in one instruction, and the sum of two cannot overflow.
fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().min(i64::MAX as u128) as u64
}

/// The builder methods of an effect that has a `timer`.
macro_rules! timer_builders {
    () => {
        /// Sets how long it lasts.
        #[must_use]
        pub const fn duration(mut self, duration: std::time::Duration) -> Self {
            self.timer.duration = duration;
            self
        }

        /// Sets how its progress follows the time.
        #[must_use]
        pub const fn easing(mut self, easing: crate::Easing) -> Self {
            self.timer.easing = easing;
            self
        }

        /// Sets which clock it runs on.
        #[must_use]
        pub const fn timing(mut self, timing: spriggan_engine_core::Timing) -> Self {
            self.timer.timing = timing;
            self
        }
    };
}

pub(crate) use timer_builders;
