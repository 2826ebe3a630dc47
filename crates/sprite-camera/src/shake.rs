use std::{f64::consts::TAU, time::Duration};

use spriggan_engine_core::glam::DVec2;

/// Swings in a second, across and down. They share no period, so the path never repeats.
const FREQUENCIES: DVec2 = DVec2::new(17.0, 13.0 * 1.618);

/// A tremor that dies away. It depends only on its age, so it is the same at any frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shake {
    amplitude: f64,
    duration: Duration,
    age: Duration,
}

impl Shake {
    /// A weak one does not cut short a strong one.
    pub(crate) fn start(&mut self, amplitude: f64, duration: Duration) {
        if amplitude >= self.strength() {
            *self = Self { amplitude, duration, age: Duration::ZERO };
        }
    }

    pub(crate) fn advance(&mut self, time: Duration) {
        self.age = self.age.saturating_add(time).min(self.duration);
    }

    pub(crate) fn offset(&self) -> DVec2 {
        (FREQUENCIES * TAU * self.age.as_secs_f64()).map(f64::cos) * self.strength()
    }

    fn strength(&self) -> f64 {
        if self.age < self.duration {
            self.amplitude * (1.0 - self.age.div_duration_f64(self.duration)).powi(2)
        } else {
            0.0
        }
    }
}
