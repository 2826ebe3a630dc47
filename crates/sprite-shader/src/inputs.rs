use std::time::Duration;

use bytemuck::NoUninit;
use spriggan_sprite_store::{Attribute, Column, GpuColumn, SlotChange, Step, Tracked};

const PARAMS: usize = 0;
const TIME: usize = 1;
/// When `in.time` starts again, so that a float still tells milliseconds apart. It is 2,260 turns of a sine to within a
/// thousandth, so whatever goes at a multiple of 0.05 radians or 0.005 cycles a second goes on without a jump.
const TIME_PERIOD_SECONDS: u64 = 14_200;

/// One sprite's `in.value`.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(crate) struct Value(pub(crate) [f32; 4]);

impl Attribute for Value {
    const NAME: &'static str = "custom_values";
    const DEFAULT: Self = Self([0.0; 4]);
}

/// A layer's `in.params` and `in.time`: a column with two rows, whatever the number of sprites.
#[derive(Debug)]
pub(crate) struct Inputs {
    rows: Tracked<[f32; 4]>,
    /// Summed exactly, since adding small steps to a large float would lose them.
    time: Duration,
}

impl Default for Inputs {
    fn default() -> Self {
        let mut rows = Tracked::default();
        rows.follow(SlotChange::Resize(2), [0.0; 4]);
        Self { rows, time: Duration::ZERO }
    }
}

impl Inputs {
    pub(crate) fn params(&self) -> [f32; 4] {
        self.rows[PARAMS]
    }

    pub(crate) fn set_params(&mut self, params: [f32; 4]) {
        self.set_row(PARAMS, params);
    }

    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    pub(crate) fn set_time(&mut self, time: Duration) {
        self.time = time;
        self.set_row(
            TIME,
            [Duration::new(time.as_secs() % TIME_PERIOD_SECONDS, time.subsec_nanos()).as_secs_f32(), 0.0, 0.0, 0.0],
        );
    }

    fn set_row(&mut self, row: usize, value: [f32; 4]) {
        if self.rows[row] != value {
            self.rows.edit()[row] = value;
        }
    }
}

impl Column for Inputs {
    fn follow(&mut self, _: SlotChange<'_>) {}

    fn advance(&mut self, step: &mut Step<'_>) {
        self.set_time(self.time.saturating_add(step.tick().delta));
    }

    fn for_gpu(&mut self) -> Option<GpuColumn<'_>> {
        Some(self.rows.for_gpu("custom_inputs"))
    }
}
