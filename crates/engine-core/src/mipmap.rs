use crate::{Alpha, Color, ColorSpace, UVec2};

impl ColorSpace {
    /// The next mip level of `pixels`, which are `size` across and down. It is `half` in size, which is half of that
    /// rounded either way. Straight colours are weighted by alpha, so that invisible ones do not tint their neighbours.
    #[doc(hidden)]
    pub fn halve(self, pixels: &[Color], size: UVec2, half: UVec2, kind: Alpha) -> Vec<Color> {
        let average = |i: u32| {
            let ([mut red, mut green, mut blue, mut alpha], mut total) = ([0.0; 4], 0.0);
            for corner in 0..4 {
                let at = UVec2::new(i % half.x, i / half.x) * 2 + UVec2::new(corner % 2, corner / 2);
                let at = at.min(size.saturating_sub(UVec2::ONE));
                let [r, g, b, a] =
                    self.decode(pixels.get((at.y * size.x + at.x) as usize).copied().unwrap_or_default());
                // Where all four are invisible, this leaves their plain average for straight filtering to find.
                let weight = if kind == Alpha::Premultiplied { 1.0 } else { a.max(1e-6) };
                [red, green, blue] = [red + r * weight, green + g * weight, blue + b * weight];
                [alpha, total] = [alpha + a, total + weight];
            }
            self.encode([red / total, green / total, blue / total, alpha / 4.0])
        };
        (0..half.x * half.y).map(average).collect()
    }
}
