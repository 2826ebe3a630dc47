use std::time::Duration;

use bytemuck::NoUninit;
use spriggan_sprite_store::{Attribute, Family, SlotChange, Slots, Table};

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

/// A row of the table that has a layer's `in.params`, and then its `in.time`.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(crate) struct InputRow([f32; 4]);

impl Attribute for InputRow {
    const NAME: &'static str = "custom_inputs";
    const DEFAULT: Self = Self([0.0; 4]);
}

/// What a layer that has a shader tells it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inputs {
    pub(crate) params: [f32; 4],
    /// The time that was last set, and how far the layer had been advanced by then.
    pub(crate) time_set: (Duration, Duration),
}

impl Inputs {
    pub(crate) fn time<F: Family>(&self, slots: &Slots<F>) -> Duration {
        self.time_set.0.saturating_add(slots.elapsed() - self.time_set.1)
    }
}

pub(crate) fn update_table<F: Family>(slots: &mut Slots<F>) {
    let inputs: Inputs = slots.extension().copied().unwrap_or_default();
    let time = inputs.time(slots);
    let seconds = Duration::new(time.as_secs() % TIME_PERIOD_SECONDS, time.subsec_nanos()).as_secs_f32();
    let table = slots.column_or_default::<Table<InputRow>>();
    table.follow(SlotChange::Resize(2), InputRow::DEFAULT);
    for (row, value) in [inputs.params, [seconds, 0.0, 0.0, 0.0]].into_iter().enumerate() {
        if table[row].0 != value {
            table.edit()[row].0 = value;
        }
    }
}
