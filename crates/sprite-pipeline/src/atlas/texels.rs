use spriggan_engine_core::{Color, ColorSpace, UVec2};
use spriggan_sprite_store::MipFix;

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
    pub(super) fn top_level(self, size: UVec2) -> u32 {
        if self.mipmaps { size.min_element().max(1).ilog2().min(TOP_LEVEL) } else { 0 }
    }

    /// Gives colours the kind of alpha that they are stored with.
    pub(super) fn finish(self, colors: &mut [Color]) {
        if self.alpha == TexelAlpha::Premultiply {
            colors.iter_mut().for_each(|color| *color = self.space.premultiply(*color));
        }
    }
}
