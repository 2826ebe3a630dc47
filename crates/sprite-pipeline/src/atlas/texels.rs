use std::borrow::Cow;

use spriggan_engine_core::{Color, ColorSpace, Image, UVec2};

/// Past a 256th of its size, nobody can tell what a sprite shows.
const TOP_LEVEL: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TexelAlpha {
    Straight,
    Premultiply,
    /// The image was saved premultiplied.
    AlreadyPremultiplied,
}

/// How an atlas's straight sRGB pixels become the texels that suit a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Texels {
    pub(crate) space: ColorSpace,
    pub(crate) alpha: TexelAlpha,
    pub(crate) mipmaps: bool,
}

impl Texels {
    pub(super) fn top_level(self, page_size: UVec2) -> u32 {
        if self.mipmaps { page_size.min_element().max(1).ilog2().min(TOP_LEVEL) } else { 0 }
    }

    /// Gives `write` each mip level of `image` with its size, from the largest.
    pub(super) fn each_level(self, image: &Image, write: &mut dyn FnMut(u32, UVec2, &[Color])) {
        let (mut size, mut straight) = (image.size(), Cow::Borrowed(image.pixels()));
        for level in 0..=self.top_level(size) {
            if level > 0 {
                straight = self.halve(size, &straight).into();
                size = (size + 1) / 2;
            }
            if self.alpha == TexelAlpha::Premultiply {
                write(level, size, &straight.iter().map(|&color| self.space.premultiply(color)).collect::<Vec<_>>());
            } else {
                write(level, size, &straight);
            }
        }
    }

    /// A box filter weighted by alpha, so that invisible colours do not tint their neighbours.
    fn halve(self, size: UVec2, straight: &[Color]) -> Vec<Color> {
        let half = (size + 1) / 2;
        let average = |i: u32| {
            let ([mut red, mut green, mut blue, mut alpha], mut total) = ([0.0; 4], 0.0);
            for corner in 0..4 {
                let at = (UVec2::new(i % half.x, i / half.x) * 2 + UVec2::new(corner % 2, corner / 2)).min(size - 1);
                let [r, g, b, a] = self.space.decode(straight[(at.y * size.x + at.x) as usize]);
                // Where all four are invisible, this leaves their plain average for straight filtering to find.
                let weight = if self.alpha == TexelAlpha::AlreadyPremultiplied { 1.0 } else { a.max(1e-6) };
                [red, green, blue] = [red + r * weight, green + g * weight, blue + b * weight];
                [alpha, total] = [alpha + a, total + weight];
            }
            self.space.encode([red / total, green / total, blue / total, alpha / 4.0])
        };
        (0..half.x * half.y).map(average).collect()
    }
}
