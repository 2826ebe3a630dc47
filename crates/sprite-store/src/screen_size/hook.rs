//! The hook, and what it reads.

use bytemuck::NoUninit;
use spriggan_shaders as wgsl;

use super::{
    rule::ScreenSize,
    sizing::{Settings, has_records, unit_of},
};
use crate::{Attribute, Family, Phase, PositionIndex, ShaderHook, Slots, Table, Twin};

const HOOK: &str = "screen_size";

/// The one row of `screen_sizes`.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
struct Row {
    shared: ScreenSize,
    scale: f32,
    unit: f32,
}

impl Attribute for Row {
    const NAME: &'static str = "screen_sizes";
    const DEFAULT: Self = Self { shared: ScreenSize::WORLD, scale: 1.0, unit: 1.0 };
}

pub(super) fn edit<F: Family>(slots: &mut Slots<F>, change: impl FnOnce(&mut Settings)) {
    change(slots.extension_or_default());
    slots.extension_or_default::<PositionIndex>();
    update(slots);
}

fn update<F: Family>(slots: &mut Slots<F>) {
    let settings = Settings::of(slots);
    let wanted = settings.is_active().then(|| [!slots.attributes::<ScreenSize>().is_empty(), has_records(slots)]);
    slots.extension_or_default::<Settings>().hooked_for = wanted;
    let Some([own, records]) = wanted else {
        slots.remove_hook(HOOK);
        slots.remove_column::<Table<Row>>();
        return;
    };
    let row = Row { shared: settings.shared, scale: settings.scale, unit: unit_of(slots) };
    slots.column_or_default::<Table<Row>>().assign(&[row]);
    if wanted != settings.hooked_for {
        let source = [
            if F::HAS_PLANE { wgsl::SCREEN_SIZE_FLAT } else { wgsl::SCREEN_SIZE_SPATIAL },
            if own { wgsl::SCREEN_SIZE_OWN } else { wgsl::SCREEN_SIZE_SHARED },
            if records { wgsl::SCREEN_SIZE_RECORDS } else { wgsl::SCREEN_SIZE_FRAMES },
        ];
        // A twin is told of no view, so `Quads` does both stages itself.
        let twin = &const { Twin::<F> { pose: Some(|_, _, _| {}), prepare: Some(update), ..Twin::NONE } };
        // After containers, and before shapes and glyphs, which ask how large a pixel is.
        slots.set_hook(ShaderHook::new(HOOK, source.concat()).vertex().pose().phase(Phase::Containers).twin(twin));
    }
}
