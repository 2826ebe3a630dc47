//! Mipmaps for cut-outs. Averaging pulls thin shapes below the cutoff, so leaves and fences dissolve with distance.

use spriggan_engine_core::{Color, Image, UVec2};

/// Coverage is kept for each square of this many texels a side, so that it stays where it was in the picture.
const SIDE: u32 = 8;

/// Makes each alpha of a filtered level as common as it is at full size, so that the same share passes any cutoff.
pub(super) fn keep_coverage(original: &Image, size: UVec2, texels: &mut [Color]) {
    let index = |at: UVec2| (at.y * size.x + at.x) as usize;
    for start in points(UVec2::ZERO, (size + SIDE - 1) / SIDE).map(|square| square * SIDE) {
        let end = (start + SIDE).min(size);
        let [from, to] = [start, end].map(|corner| corner * original.size() / size);
        let mut counts = [0; 256];
        points(from, to).filter_map(|at| original.pixel(at)).for_each(|color| counts[usize::from(color.a)] += 1);
        // How many have each alpha or less.
        (1..counts.len()).for_each(|alpha| counts[alpha] += counts[alpha - 1]);

        let mut keys = [u32::MAX; (SIDE * SIDE) as usize];
        let key = |at: UVec2| u32::from(texels[index(at)].a) << 8 | dither(at);
        keys.iter_mut().zip(points(start, end)).for_each(|(slot, at)| *slot = key(at));
        for (own, at) in keys.iter().zip(points(start, end)) {
            let rank = keys.iter().filter(|&other| other < own).count() as u64;
            let below = (2 * rank + 1) * counts[255] / u64::from(2 * (end - start).element_product());
            texels[index(at)].a = counts.partition_point(|&count| count <= below) as u8;
        }
    }
}

fn points(from: UVec2, to: UVec2) -> impl Iterator<Item = UVec2> {
    let size = to - from;
    (0..size.element_product()).map(move |place| from + UVec2::new(place % size.x, place / size.x))
}

/// A Bayer matrix, which spreads the survivors of an even pattern evenly.
fn dither(at: UVec2) -> u32 {
    (0..SIDE.ilog2()).fold(0, |order, bit| order << 2 | ((at.x ^ at.y) >> bit & 1) << 1 | at.y >> bit & 1)
}
