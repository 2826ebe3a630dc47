//! The copy of an atlas without the feature `streaming`. It is one texture, which is uploaded anew when it is full.

mod layout;
mod pages;

use spriggan_engine_core::{Frame, wgpu};
use spriggan_sprite_atlas::{AtlasContents, Sampling};

use self::pages::PageTexture;
use super::{
    external::external_view,
    frame_table::FrameTable,
    texels::{MIPMAPS, TexelAlpha, Texels},
    wgsl::{AtlasWgsl, TextureKind},
};
use crate::DrawError;

#[derive(Debug, Default)]
pub(super) struct AtlasCopy {
    pub(super) frames: FrameTable,
    /// `None` when the atlas's page is a texture already.
    pages: Option<PageTexture>,
    revision: Option<u64>,
}

impl AtlasCopy {
    pub(super) fn update(
        &mut self,
        frame: &mut Frame<'_>,
        contents: &AtlasContents,
        texels: Texels,
        _: Sampling,
    ) -> Result<(wgpu::TextureView, AtlasWgsl), DrawError> {
        let external = contents.pages().first().map(|page| external_view(frame, page, texels)).transpose()?.flatten();
        if self.revision != Some(contents.revision()) {
            let have_moved = match external {
                Some(_) => self.pages.take().is_some(),
                None => PageTexture::update(&mut self.pages, frame, contents, texels)?,
            };
            if have_moved {
                // Draws that were prepared earlier keep the old table, which suits the old texture that they keep too.
                self.frames = FrameTable::default();
            }
            let placements = self.pages.as_ref().map_or(&[][..], |pages| &pages.placements);
            self.frames.update(frame, contents, |page| {
                Some(placements.get(page).map(|placed| (placed.spot, placed.top_level)).unwrap_or_default())
            })?;
            self.revision = Some(contents.revision());
        }
        let own = || Some((self.pages.as_ref()?.texture.view.clone(), texels.alpha != TexelAlpha::Straight));
        let Some((view, is_premultiplied)) = external.or_else(own) else { return Err(DrawError::ForeignTexture) };
        let has_mipmaps = MIPMAPS && self.pages.is_some() && view.texture().mip_level_count() > 1;
        let wgsl = AtlasWgsl { first: TextureKind::of(&view, is_premultiplied), has_mipmaps, ..AtlasWgsl::default() };
        Ok((view, wgsl))
    }
}
