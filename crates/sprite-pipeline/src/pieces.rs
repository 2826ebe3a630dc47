//! An order in which some slots stand for many quads, as `pieces.wgsl` reads it.

use spriggan_engine_core::Frame;
use spriggan_gpu_array::{GpuArray, SlotChange, Tracked};
use spriggan_sprite_store::{Cursor, Family, Records, Slots};

use crate::{DrawError, QuadSource, compose::QUADS_PER_CHUNK, error::check_count};

/// Beyond this, the table alone would be megabytes in each frame.
const MAX_QUADS: usize = 1 << 26;

/// A slot that has pieces, as it lies in one order.
#[derive(Clone, Copy, Debug, Default, bytemuck::NoUninit)]
#[repr(C)]
struct Run {
    first_quad: u32,
    count: u32,
    first_piece: u32,
    place: u32,
}

impl Run {
    /// It comes before the first slot.
    const START: Self = Self { first_quad: 0, count: 0, first_piece: 0, place: u32::MAX };

    /// The first quad of a later place, with no other run between.
    fn quad_at(self, place: u32) -> u32 {
        self.first_quad + self.count + place.wrapping_sub(self.place) - 1
    }
}

/// Spreads an order of slots out into quads. While the slots keep their order, it uploads only the runs that change.
#[derive(Debug, Default)]
pub struct PieceTable {
    runs: Vec<Run>,
    records: Cursor,
    quads: u32,
    /// All that comes before the slots.
    head: Vec<u32>,
    words: Tracked<u32>,
    array: GpuArray,
}

impl PieceTable {
    /// Follows `order`, which `has_changed` since the last call or not. It leaves out the pieces of the slots that `shows` refuses.
    ///
    /// # Errors
    ///
    /// There are too many quads.
    pub fn update<F: Family>(
        &mut self,
        (slots, records): (&Slots<F>, &Records),
        (order, has_changed): (&[u32], bool),
        shows: impl Fn(usize) -> bool,
    ) -> Result<(), DrawError> {
        // An error leaves no runs, so that the next call starts afresh.
        let (mut runs, mut quads) = (std::mem::take(&mut self.runs), order.len());
        let is_new = has_changed || runs.is_empty();
        if slots.have_records_moved(&mut self.records) || is_new {
            let places = (0..).zip(order).filter(|&(_, &slot)| records.pieces(slot as usize).is_some());
            runs.clear();
            runs.extend([Run::START].into_iter().chain(places.map(|(place, _)| Run { place, ..Run::START })));
        }
        for index in 1..runs.len() {
            let (place, slot) = (runs[index].place, order[runs[index].place as usize] as usize);
            let shown = records.pieces(slot).filter(|pieces| pieces.count > 0 && shows(slot));
            let (first_piece, count) = shown.map_or((0, 0), |pieces| (pieces.first, pieces.count));
            quads = quads + count as usize - 1;
            check_count("sprites, particles and triangles", quads, MAX_QUADS)?;
            runs[index] = Run { first_quad: runs[index - 1].quad_at(place), count, first_piece, place };
        }
        (self.runs, self.quads) = (runs, quads as u32);
        self.write(order, is_new);
        Ok(())
    }

    /// The first quad of the slot at a place in the order, or at its end how many there are.
    pub fn quad_at(&self, place: u32) -> u32 {
        let before = self.runs.get(1..).map_or(0, |runs| runs.partition_point(|run| run.place < place));
        self.runs.get(before).map_or(place, |run| run.quad_at(place))
    }

    /// Has `source` draw it.
    ///
    /// # Errors
    ///
    /// The device is lost or out of memory.
    pub fn apply(&mut self, frame: &mut Frame<'_>, source: &mut QuadSource) -> Result<(), DrawError> {
        let array = self.array.update(frame, &[self.words.for_gpu("order")])?.clone();
        (source.order, source.count, source.is_in_pieces) = (Some(array), self.quads, true);
        Ok(())
    }

    fn write(&mut self, order: &[u32], is_new: bool) {
        // Both parts have room to spare, so that the slots seldom move as particles come and go.
        let chunks = (self.quads.div_ceil(QUADS_PER_CHUNK) + 1).next_power_of_two();
        let (runs_start, run_words) = (2 + chunks as usize, bytemuck::cast_slice::<Run, u32>(&self.runs));
        let slots_start = runs_start + run_words.len().next_power_of_two();
        let run_at = |quad| self.runs.partition_point(|run| run.first_quad <= quad) as u32 - 1;
        self.head.clear();
        self.head.extend([slots_start as u32, runs_start as u32]);
        self.head.extend((0..chunks).map(|chunk| run_at(chunk * QUADS_PER_CHUNK)));
        self.head.extend_from_slice(run_words);

        let have_slots_moved = self.words.first() != self.head.first();
        self.words.follow(SlotChange::Resize(slots_start + order.len()), 0);
        self.words.overwrite(0, &self.head);
        if is_new || have_slots_moved {
            self.words.overwrite(slots_start, order);
        }
    }
}
