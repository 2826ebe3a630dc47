use spriggan_sprite_store::{
    Attribute, Family, GpuFrames, Phase, Quad, Quads, ShaderHook, SlotChange, Slots, Table, Twin,
};

use super::{
    loops::{ClockRow, Loops, MOST_CLOCKS},
    reel::ReelRow,
};
use crate::players::Players;

/// A smaller store takes a few microseconds to step, and keeps its plainer shader.
const FEWEST_SPRITES: usize = 1024;

/// Lets a store's loops go on clocks from now on, if it is large enough.
pub(crate) fn enable<F: Family>(slots: &mut Slots<F>) {
    let (len, capacity) = (slots.len(), slots.looks().capacity());
    if len < FEWEST_SPRITES || slots.gpu_frames.is_some() {
        return;
    }
    let mut loops = Box::<Loops>::default();
    loops.reserve(capacity);
    loops.follow(SlotChange::Resize(len));
    slots.column_or_default::<Players>().loops = Some(loops);
    // A table that outgrows its room has all of the store's optional columns uploaded again.
    slots.column_or_default::<Table<ClockRow>>().reserve(MOST_CLOCKS);
    slots.column_or_default::<Table<ReelRow>>().reserve(1024);

    slots.gpu_frames = Some(GpuFrames {
        shown: |slots, slot| Some(slots.column::<Players>()?.now(slot)?.frame.index()),
        take_back: |slots, slot| slots.column_mut::<Players>()?.take_back(slot),
    });
    slots
        .set_hook(hook().twin(&const { Twin::<F> { vertex: Some(show), prepare: Some(update_tables), ..Twin::NONE } }));
}

/// It runs before the hook that swaps a directional frame for one of its views.
fn hook() -> ShaderHook {
    ShaderHook::new("loops", spriggan_shaders::HOOK_LOOPS).vertex().phase(Phase::Frame).order(-1)
}

/// The twin of `loops_vertex`.
fn show<F: Family>(quads: &Quads<'_, F>, slot: usize, quad: &mut Quad) {
    let index = quads.slots().frame_index(slot);
    quad.show(index, &quads.atlas().frames()[index as usize]);
}

fn update_tables<F: Family>(slots: &mut Slots<F>) {
    let Some(loops) = slots.column_mut::<Players>().and_then(|players| players.loops.take()) else { return };
    slots.column_or_default::<Table<ReelRow>>().assign(&loops.reel_rows);
    let mut rows = [ClockRow::DEFAULT; MOST_CLOCKS];
    let count = rows.iter_mut().zip(loops.clock_rows()).map(|(row, clock)| *row = clock).count();
    slots.column_or_default::<Table<ClockRow>>().assign(&rows[..count]);
    slots.column_or_default::<Players>().loops = Some(loops);
}

#[cfg(test)]
mod tests {
    use spriggan_engine_core::ShaderSource;
    use spriggan_sprite_pipeline::{ContextWgsl, QuadShader};

    use super::{super::reel::TIME_BITS, *};

    #[test]
    fn rust_and_wgsl_agree() {
        let columns = [("loops", 8), (ClockRow::NAME, size_of::<ClockRow>()), (ReelRow::NAME, size_of::<ReelRow>())];
        let module = QuadShader::sample(ContextWgsl::new(spriggan_shaders::PLACE_FLAT), &columns, &[hook()]);
        assert_eq!(32 + spriggan_test_kit::Wgsl::validate(&module.wgsl()).constant("LOOPS_CLOCK_SHIFT"), TIME_BITS);
    }
}
