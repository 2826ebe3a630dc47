//! Mipmaps for cut-outs. Averaging pulls thin shapes below the cutoff, so leaves and fences dissolve with distance.

use std::cmp::Reverse;

use spriggan_engine_core::{Color, Image, UVec2};

/// Coverage is kept for each square of this many texels a side, so that a page's frames do not affect one another.
const BLOCK: u32 = 8;
const HALF: u8 = 128;

/// A change to each mip level of an atlas, after it has been filtered.
#[derive(Clone, Copy, Debug)]
pub struct MipFix(pub(super) fn(&Image, u32, UVec2, &mut [Color]));

impl MipFix {
    /// As many texels reach half alpha, in proportion, as do at full size.
    pub const KEEP_COVERAGE: Self = Self(keep_coverage);
}

/// There is only one, and a function's address is no way to tell.
impl PartialEq for MipFix {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for MipFix {}

fn keep_coverage(original: &Image, level: u32, size: UVec2, texels: &mut [Color]) {
    if level == 0 {
        return;
    }
    let index = |at: UVec2| (at.y * size.x + at.x) as usize;
    let mut block = Vec::new();
    for start in points(UVec2::ZERO, (size + BLOCK - 1) / BLOCK).map(|block| block * BLOCK) {
        let end = (start + BLOCK).min(size);
        let (from, to) = (start << level, (end << level).min(original.size()));
        let covered = points(from, to).filter(|&at| original.pixel(at).is_some_and(|color| color.a >= HALF)).count();
        block.clear();
        block.extend(points(start, end));
        block.sort_by_key(|&at| (Reverse(texels[index(at)].a), dither(at)));
        let kept = (block.len() as f32 * covered as f32 / (to - from).element_product() as f32).round() as usize;
        for (rank, &at) in block.iter().enumerate() {
            let alpha = &mut texels[index(at)].a;
            *alpha = if rank < kept { (*alpha).max(HALF + HALF / 4) } else { (*alpha).min(HALF - HALF / 4) };
        }
    }
}

fn points(from: UVec2, to: UVec2) -> impl Iterator<Item = UVec2> {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| UVec2::new(x, y)))
}

/// A Bayer matrix, which spreads the survivors of an even pattern evenly.
fn dither(at: UVec2) -> u32 {
    (0..BLOCK.ilog2()).fold(0, |order, bit| order << 2 | ((at.x ^ at.y) >> bit & 1) << 1 | at.y >> bit & 1)
}
