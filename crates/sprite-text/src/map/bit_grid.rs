use spriggan_engine_core::{Vec2, glam::IVec2};
use spriggan_sprite_2d::Rect;

/// In pixels.
pub(super) const CELL: f32 = 4.0;
const WORD: i32 = u64::BITS as i32;

/// A bit for each cell of an area. What is outside that counts as being at its edge.
#[derive(Debug, Default)]
pub(super) struct BitGrid {
    origin: Vec2,
    last_cell: Vec2,
    words_in_row: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// Clears every bit.
    pub(super) fn reset(&mut self, area: Rect) {
        (self.origin, self.last_cell) = (area.min, (area.size() / CELL).floor());
        self.words_in_row = (self.last_cell.x as usize / WORD as usize + 1).next_power_of_two();
        self.words.clear();
        self.words.resize(self.words_in_row * (self.last_cell.y as usize + 1) + 1, 0);
    }

    /// Finds the number of the bit of each point. It has no branch and no cast, so that it works on several at once.
    #[inline]
    pub(super) fn find_bits(&self, points: impl Iterator<Item = Vec2>, bits: &mut Vec<u32>) {
        // Adding this leaves a small number's nearest whole one in the low bits of the sum.
        const ROUNDER: f32 = (1 << 23) as f32;
        let (first_center, last, row) =
            (self.origin + CELL / 2.0, self.last_cell, (self.words_in_row as u32 * u64::BITS).ilog2());
        let cell = |offset: f32, last: f32| {
            let cell = if offset > 0.0 { offset / CELL } else { 0.0 };
            (if cell < last { cell } else { last } + ROUNDER).to_bits() & 0xffff
        };
        bits.clear();
        bits.extend(
            points.map(|point| cell(point.y - first_center.y, last.y) << row | cell(point.x - first_center.x, last.x)),
        );
    }

    /// Whether a bit, or any of so many after it, is set. At most 63 count.
    #[inline]
    pub(super) fn is_any_set(&self, bit: u32, more: u8) -> bool {
        let [low, high] = self.words[(bit / u64::BITS) as usize..].first_chunk().copied().unwrap_or([u64::MAX; 2]);
        let run = ((u128::from(high) << u64::BITS | u128::from(low)) >> (bit % u64::BITS)) as u64;
        run.trailing_zeros() <= u32::from(more).min(63)
    }

    /// Whether no cell that a box touches is set.
    pub(super) fn is_clear(&self, rect: Rect) -> bool {
        self.words_of(rect).all(|(word, bits)| self.words[word] & bits == 0)
    }

    /// Sets every cell that a box touches.
    pub(super) fn set(&mut self, rect: Rect) {
        self.words_of(rect).for_each(|(word, bits)| self.words[word] |= bits);
    }

    /// What is not a number goes to the first cell.
    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        let cell = (point - self.origin) / CELL;
        Vec2::select(cell.cmpgt(Vec2::ZERO), cell, Vec2::ZERO).min(self.last_cell).as_ivec2()
    }

    /// Each word that a box touches, with its bits there.
    #[inline]
    fn words_of(&self, rect: Rect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (first, last, stride) = (self.cell(rect.min), self.cell(rect.max), self.words_in_row);
        (first.x / WORD..last.x / WORD + 1).flat_map(move |column| {
            let bits =
                u64::MAX << (first.x - column * WORD).max(0) & u64::MAX >> (column * WORD + WORD - 1 - last.x).max(0);
            (first.y..last.y + 1).map(move |row| (row as usize * stride + column as usize, bits))
        })
    }
}
