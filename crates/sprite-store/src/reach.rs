use std::ops::Range;

use spriggan_engine_core::Vec2;

use crate::{Family, Pivot, Slots, Tracked, changes::WORD};

impl<F: Family> Slots<F> {
    /// The slots in short runs, each with a distance: no picture in it reaches further from its own position. A search
    /// can pass over most sprites by their positions alone, since looks are read again only after they change.
    ///
    /// Containers and hooks do not count.
    #[doc(hidden)]
    pub fn reaches(&self) -> impl Iterator<Item = (Range<usize>, f32)> {
        // All in fractions of a picture, from its middle.
        let (mut corner, mut frames_pivot) = (0.5, 0.0);
        match self.atlas.contents().frames() {
            // Going through the frames would take longer than going through the sprites.
            frames if frames.len() > self.len() => corner = f32::INFINITY,
            frames => {
                for frame in frames {
                    corner = frame.trim().into_iter().map(off_center).fold(corner, greater);
                    frames_pivot = greater(frames_pivot, off_center(frame.pivot));
                }
            }
        }
        let (shared_pivot, own_pivots) = (self.pivot.map_or(frames_pivot, off_center), self.column::<Tracked<Pivot>>());

        (0..self.len().div_ceil(WORD)).map(move |block| {
            let diagonal = self.looks.block_most(block, |look| look.size().length_squared()).sqrt();
            let own_pivot =
                own_pivots.map_or(0.0, |own| own.block_most(block, |own| own.get().map_or(0.0, off_center)));
            let reach = greater(f32::MIN_POSITIVE, diagonal) * (corner + greater(own_pivot, shared_pivot));
            (block * WORD..self.len().min((block + 1) * WORD), reach)
        })
    }
}

fn off_center(fraction: Vec2) -> f32 {
    (fraction - 0.5).abs().max_element()
}

/// `f32::max` in one instruction, for a `most` that is not NaN.
#[inline]
fn greater(most: f32, next: f32) -> f32 {
    if next > most { next } else { most }
}
