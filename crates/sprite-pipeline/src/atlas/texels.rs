use spriggan_engine_core::{Alpha, Color, ColorSpace, PassInfo, UVec2};
use spriggan_sprite_atlas::Sampling;
use spriggan_sprite_store::Blend;

use crate::blend::Blending;

pub(crate) const MIPMAPS: bool = cfg!(feature = "mipmaps");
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
    pub(crate) keeps_coverage: bool,
}

impl Texels {
    pub(crate) const AS_GIVEN: Self =
        Self { space: ColorSpace::Gamma, alpha: TexelAlpha::Straight, mipmaps: false, keeps_coverage: false };

    pub(crate) fn new(pass: &PassInfo, blend: Blend, sampling: Sampling, keeps_coverage: bool) -> Self {
        let alpha = match (blend, Blending::of(blend).source) {
            (Blend::Premultiplied, _) => TexelAlpha::AlreadyPremultiplied,
            (_, Alpha::Premultiplied) if sampling.premultiplied_filtering => TexelAlpha::Premultiply,
            _ => TexelAlpha::Straight,
        };
        // Changing the alpha of colours that were saved premultiplied would change their brightness.
        let keeps_coverage = keeps_coverage && sampling.mipmaps && alpha != TexelAlpha::AlreadyPremultiplied;
        Self { space: pass.color_space(), alpha, mipmaps: sampling.mipmaps, keeps_coverage }
    }

    pub(super) fn top_level(self, size: UVec2) -> u32 {
        if MIPMAPS && self.mipmaps { size.min_element().max(1).ilog2().min(TOP_LEVEL) } else { 0 }
    }

    /// Gives colours the kind of alpha that they are stored with.
    pub(super) fn finish(self, colors: &mut [Color]) {
        if self.alpha == TexelAlpha::Premultiply {
            colors.iter_mut().for_each(|color| *color = self.space.premultiply(*color));
        }
    }
}
