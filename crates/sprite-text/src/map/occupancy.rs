//! Which parts of the screen have been given to labels.

use spriggan_engine_core::{Vec2, glam::IVec2};
use spriggan_sprite_2d::Rect;

/// In pixels.
const CELL: f32 = 4.0;
const WORD: i32 = u64::BITS as i32;

/// A bit for each cell that a box touches, and the boxes themselves.
#[derive(Debug, Default)]
pub(super) struct Occupancy {
    origin: Vec2,
    last_cell: IVec2,
    words_in_row: usize,
    words: Vec<u64>,
    boxes: Vec<Rect>,
}

impl Occupancy {
    /// Empties it. What is outside `area` counts as being at its edge.
    pub(super) fn reset(&mut self, area: Rect) {
        (self.origin, self.last_cell) = (area.min, (area.size() / CELL).as_ivec2());
        self.words_in_row = (self.last_cell.x / WORD) as usize + 1;
        self.words.clear();
        self.words.resize(self.words_in_row * (self.last_cell.y as usize + 1), 0);
        self.boxes.clear();
    }

    /// Whether a box is sure to be clear of the others. It may miss a gap of less than a cell.
    #[inline]
    pub(super) fn has_room(&self, rect: Rect) -> bool {
        self.cells(rect).all(|(word, bits)| self.words[word] & bits == 0)
    }

    /// The same, exactly.
    pub(super) fn is_clear(&self, rect: Rect) -> bool {
        self.has_room(rect) || !self.boxes.iter().any(|&other| overlap(rect, other))
    }

    pub(super) fn take(&mut self, rect: Rect) {
        self.cells(rect).for_each(|(word, bits)| self.words[word] |= bits);
        self.boxes.push(rect);
    }

    /// Each word that a box touches, with its bits there.
    #[inline]
    fn cells(&self, rect: Rect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let cell = |point: Vec2| ((point - self.origin) / CELL).as_ivec2().clamp(IVec2::ZERO, self.last_cell);
        let (first, last, stride) = (cell(rect.min), cell(rect.max), self.words_in_row);
        (first.x / WORD..last.x / WORD + 1).flat_map(move |column| {
            let bits =
                u64::MAX << (first.x - column * WORD).max(0) & u64::MAX >> (column * WORD + WORD - 1 - last.x).max(0);
            (first.y..last.y + 1).map(move |row| (row as usize * stride + column as usize, bits))
        })
    }
}

#[inline]
pub(super) fn overlap(a: Rect, b: Rect) -> bool {
    (a.min.cmplt(b.max) & b.min.cmplt(a.max)).all()
}
