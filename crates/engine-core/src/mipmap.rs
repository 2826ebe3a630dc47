use glam::Vec4;

use crate::{Alpha, Color, ColorSpace, UVec2};

impl ColorSpace {
    /// The next mip level of `pixels`, which are `size` across and down. Each side is halved and rounded down, to
    /// at least one. Straight colours are weighted by alpha, so that invisible ones do not tint their neighbours.
    #[doc(hidden)]
    pub fn halve(self, pixels: &[Color], size: UVec2, kind: Alpha) -> Vec<Color> {
        let half = (size / 2).max(UVec2::ONE);
        // Along an odd side, a texel covers parts of three.
        let taps = size % 2 + 2;
        let share = |side: u32, texel: u32, tap: u32| match (side % 2, tap) {
            (0, _) => 1,
            (_, 0) => (side / 2 - texel).max(1),
            (_, 1) => side / 2,
            _ => (texel + 1).min(side / 2),
        };
        let average = |i: u32| {
            let (texel, mut sum, mut weights, mut shares) = (UVec2::new(i % half.x, i / half.x), Vec4::ZERO, 0.0, 0.0);
            for tap in (0..taps.x * taps.y).map(|tap| UVec2::new(tap % taps.x, tap / taps.x)) {
                let (at, share) =
                    (texel * 2 + tap, (share(size.x, texel.x, tap.x) * share(size.y, texel.y, tap.y)) as f32);
                let color =
                    Vec4::from(self.decode(pixels.get((at.y * size.x + at.x) as usize).copied().unwrap_or_default()));
                // Where all are invisible, this leaves their plain average for straight filtering to find.
                let weight = share * if kind == Alpha::Premultiplied { 1.0 } else { color.w.max(1e-6) };
                sum += color * Vec4::splat(weight).with_w(share);
                (weights, shares) = (weights + weight, shares + share);
            }
            self.encode((sum / Vec4::splat(weights).with_w(shares)).into())
        };
        (0..half.x * half.y).map(average).collect()
    }
}
