//! A clip's time is counted in millionths of a nanosecond. A step in nanoseconds times a speed in millionths is then a
//! whole number, and nothing is ever rounded away.

use std::time::Duration;

use spriggan_engine_core::{Tick, Timing};
use spriggan_sprite_store::SpriteError;

use crate::Play;

/// How many timers take their step together.
pub(crate) const STRIDE: usize = 1024;
const MILLIONTHS: u64 = 1_000_000;

pub(crate) fn clip_time(duration: Duration) -> u128 {
    duration.as_nanos() * u128::from(MILLIONTHS)
}

/// For a frame, which is at most an hour and so fits.
#[inline]
pub(crate) fn frame_time(duration: Duration) -> u64 {
    (duration.as_secs() * 1_000_000_000 + u64::from(duration.subsec_nanos())) * MILLIONTHS
}

/// How far each [`Pace`] multiplies its rate in one step.
#[derive(Clone, Copy)]
pub(crate) struct Deltas([u64; 4]);

impl Deltas {
    pub(crate) fn of(tick: Tick) -> Self {
        let nanoseconds = |delta: Duration| u64::try_from(delta.as_nanos()).unwrap_or(u64::MAX);
        Self([0, nanoseconds(tick.delta), nanoseconds(tick.real_delta), 1])
    }
}

/// How fast a clip's time goes: a rate, and in the lowest two bits which of the [`Deltas`] that multiplies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pace(u64);

impl Pace {
    pub(crate) const STILL: Self = Self(0);

    pub(crate) fn new(speed: f32, timing: Timing) -> Result<Self, SpriteError> {
        if !(0.0..=Play::MAX_SPEED).contains(&speed) {
            return Err(SpriteError::OutOfRange("speed"));
        }
        let speed = (f64::from(speed) * MILLIONTHS as f64).round() as u128;
        let (rate, delta) = match timing {
            Timing::Fixed(step) => (speed * step.as_nanos(), 3),
            Timing::Real => (speed, 2),
            _ => (speed, 1),
        };
        u64::try_from(rate << 2 | delta).map(Self).map_err(|_| SpriteError::OutOfRange("fixed step"))
    }

    #[inline]
    pub(crate) fn step(self, deltas: Deltas) -> u128 {
        u128::from(self.0 >> 2) * u128::from(deltas.0[self.0 as usize & 3])
    }
}

/// All that is touched for a sprite whose frame does not change, which in any one step is most of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    /// Until the frame ends. It is never zero.
    pub(crate) left: u64,
    pub(crate) pace: Pace,
}

impl Timer {
    pub(crate) const IDLE: Self = Self { left: 1, pace: Pace::STILL };

    /// Takes a step, unless that would end the frame. Returns whether it would.
    #[inline]
    pub(crate) fn step_within_frame(&mut self, deltas: Deltas) -> bool {
        let step = self.pace.step(deltas);
        let is_due = step >= self.left.into();
        self.left -= if is_due { 0 } else { step as u64 };
        is_due
    }
}
