use spriggan_engine_core::{Alpha, Color, ColorSpace, Image, UVec2};

use crate::MipFix;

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
    pub(crate) mip_fix: Option<MipFix>,
}

impl Texels {
    pub(super) fn top_level(self, page_size: UVec2) -> u32 {
        if self.mipmaps { page_size.min_element().max(1).ilog2().min(TOP_LEVEL) } else { 0 }
    }

    /// Gives `write` each mip level of `image` with its size, from the largest.
    pub(super) fn each_level(self, image: &Image, top_level: u32, write: &mut dyn FnMut(u32, UVec2, &[Color])) {
        let kind = if self.alpha == TexelAlpha::AlreadyPremultiplied { Alpha::Premultiplied } else { Alpha::Straight };
        let (mut size, mut filtered) = (image.size(), image.pixels().to_vec());
        for level in 0..top_level + 1 {
            if level > 0 {
                filtered = self.space.halve(&filtered, size, (size + 1) / 2, kind);
                size = (size + 1) / 2;
            }
            let mut texels = filtered.clone();
            if let Some(fix) = self.mip_fix {
                (fix.0)(image, level, size, &mut texels);
            }
            if self.alpha == TexelAlpha::Premultiply {
                texels.iter_mut().for_each(|texel| *texel = self.space.premultiply(*texel));
            }
            write(level, size, &texels);
        }
    }
}
