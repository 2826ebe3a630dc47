#[cfg(feature = "streaming")]
use spriggan_engine_core::Image;
use spriggan_engine_core::{Alpha, Color, ColorSpace, PassInfo, UVec2};
#[cfg(feature = "companions")]
use spriggan_sprite_atlas::Companion;
use spriggan_sprite_atlas::{Holds, Sampling};
#[cfg(feature = "streaming")]
use spriggan_sprite_atlas::{Page, PagePicture};
use spriggan_sprite_store::Blend;

use crate::blend::Blending;

pub(crate) const MIPMAPS: bool = cfg!(feature = "mipmaps");
pub(crate) const STREAMING: bool = cfg!(feature = "streaming");
const _: () =
    assert!(STREAMING == Holds::ARE_NEEDED, "the atlas has the feature `streaming`, so this crate needs it too");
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
    /// Whether a shader reads the texture as a whole page, so that none of that can be left out.
    #[cfg(feature = "streaming")]
    pub(crate) is_whole: bool,
    /// What to take of each page in place of its own image.
    #[cfg(feature = "companions")]
    pub(crate) companion: Option<Companion>,
}

impl Texels {
    pub(crate) const AS_GIVEN: Self = Self {
        space: ColorSpace::Gamma,
        alpha: TexelAlpha::Straight,
        mipmaps: false,
        keeps_coverage: false,
        #[cfg(feature = "streaming")]
        is_whole: true,
        #[cfg(feature = "companions")]
        companion: None,
    };

    pub(crate) fn new(pass: &PassInfo, blend: Blend, sampling: Sampling, keeps_coverage: bool) -> Self {
        let alpha = match (blend, Blending::of(blend).source) {
            (Blend::Premultiplied, _) => TexelAlpha::AlreadyPremultiplied,
            (_, Alpha::Premultiplied) if sampling.premultiplied_filtering => TexelAlpha::Premultiply,
            _ => TexelAlpha::Straight,
        };
        // Changing the alpha of colours that were saved premultiplied would change their brightness.
        let keeps_coverage = keeps_coverage && sampling.mipmaps && alpha != TexelAlpha::AlreadyPremultiplied;
        Self {
            space: pass.color_space(),
            alpha,
            mipmaps: sampling.mipmaps,
            keeps_coverage,

            #[cfg(feature = "streaming")]
            is_whole: false,

            #[cfg(feature = "companions")]
            companion: None,
        }
    }

    /// Whether this copy has pixels of the page, even if the CPU no longer does.
    #[cfg(feature = "streaming")]
    pub(super) fn has_image(self, page: &Page) -> bool {
        #[cfg(feature = "companions")]
        if let Some(kind) = self.companion {
            return page.companion(kind).is_some();
        }
        !page.is_texture() && page.size() != UVec2::ZERO
    }

    #[cfg(feature = "streaming")]
    pub(super) fn image_of(self, page: &Page) -> Option<&Image> {
        #[cfg(feature = "companions")]
        if let Some(kind) = self.companion {
            return page.image().and(page.companion(kind));
        }
        page.image()
    }

    #[cfg(feature = "streaming")]
    pub(super) fn takes_textures(self) -> bool {
        cfg_select! { feature = "companions" => self.companion.is_none(), _ => true }
    }

    #[cfg(feature = "streaming")]
    pub(super) fn extent_of(self, picture: &PagePicture) -> UVec2 {
        if self.is_whole { picture.page.size() } else { picture.extent }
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
