use std::time::Duration;

use spriggan_engine_core::Tick;

use crate::Input;

/// Cuts the frames' uneven time into equal steps, so that a simulation does the same at any frame rate.
///
/// ```
/// use std::time::Duration;
///
/// use spriggan_engine_window::{FixedStep, Input};
///
/// let (mut physics, mut x) = (FixedStep::per_second(100), 0.0);
/// // In a window, these are `frame.tick()` and `frame.input()`.
/// physics.advance(Duration::from_millis(25), &Input::default());
/// while let Some((tick, _input)) = physics.next_step() {
///     x += 100.0 * tick.seconds();
/// }
/// assert_eq!((x, physics.fraction()), (2.0, 0.5));
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    step: Duration,
    longest_frame: Duration,
    /// The game's time that no step has covered yet.
    owed: Duration,
    last: Tick,
    /// What the next step is told. It gathers over the frames that have no step.
    input: Input,
    has_told: bool,
}

impl FixedStep {
    /// The most real time that one frame counts for, unless [`with_longest_frame`](Self::with_longest_frame) says.
    pub const LONGEST_FRAME: Duration = Duration::from_millis(100);
    const SHORTEST_STEP: Duration = Duration::from_micros(10);

    /// Takes steps of this length, or of ten microseconds if it is shorter.
    pub fn new(step: Duration) -> Self {
        Self {
            step: step.max(Self::SHORTEST_STEP),
            longest_frame: Self::LONGEST_FRAME,
            owed: Duration::ZERO,
            last: Tick::default(),
            input: Input::default(),
            has_told: false,
        }
    }

    /// Takes so many steps in each second of the game's time, and at least one.
    pub fn per_second(steps: u32) -> Self {
        Self::new(Duration::from_secs(1) / steps.max(1))
    }

    /// Sets the most real time that one frame counts for. After a longer frame the game falls behind, where catching up
    /// would make the next frame longer still.
    #[must_use]
    pub fn with_longest_frame(self, longest_frame: Duration) -> Self {
        Self { longest_frame, ..self }
    }

    /// The length of a step.
    pub fn step(&self) -> Duration {
        self.step
    }

    /// Adds a frame's time on the game's clock, and its input. Steps that the last frame did not take are dropped.
    ///
    /// While the game's clock is paused, steps hear nothing of what is pressed. The first one afterwards is told what has
    /// been released meanwhile, and which gamepads came or went.
    pub fn advance(&mut self, tick: impl Into<Tick>, input: &Input) {
        let Tick { delta, real_delta, .. } = tick.into();
        let counted = match real_delta > self.longest_frame {
            true => Duration::from_nanos_u128(
                delta.as_nanos().saturating_mul(self.longest_frame.as_nanos()) / real_delta.as_nanos(),
            ),
            false => delta,
        };
        self.owed = self.remainder().saturating_add(counted);

        self.forget_what_was_told();
        if delta.is_zero() && !real_delta.is_zero() {
            #[cfg(feature = "gamepad")]
            self.input.include_gamepad_events(input);
        } else {
            let earlier = std::mem::replace(&mut self.input, input.clone());
            self.input.include(&earlier);
        }
    }

    /// Takes the next step that is due: its time, and the input since the step before. So each press is seen by one step
    /// and no other, however many steps its frame has.
    pub fn next_step(&mut self) -> Option<(Tick, &Input)> {
        self.owed = self.owed.checked_sub(self.step)?;
        self.last = self.last.next(self.step, 1.0);
        self.forget_what_was_told();
        self.has_told = true;
        Some((self.last, &self.input))
    }

    /// How far time has got towards the next step, from 0 to 1. Draw each thing this far from where it was before the
    /// last step to where it is now, and it moves smoothly.
    pub fn fraction(&self) -> f32 {
        self.remainder().div_duration_f32(self.step)
    }

    fn remainder(&self) -> Duration {
        Duration::from_nanos_u128(self.owed.as_nanos() % self.step.as_nanos())
    }

    fn forget_what_was_told(&mut self) {
        if std::mem::take(&mut self.has_told) {
            self.input.end_frame();
        }
    }
}
