//! The GPU copies of atlases, shared by every layer, context and thread of a device.

mod frame_table;
mod layout;
mod mipmaps;
mod pages;
mod texels;

use std::sync::{Arc, Weak};

use spriggan_engine_core::{Alpha, AsTarget, ColorSpace, Frame, Lock, UVec2, Vec2, wgpu};
use spriggan_sprite_atlas::{Atlas, AtlasId, Page, PageSource};

#[cfg(test)]
pub(crate) use self::frame_table::{FLAGS, FrameRecord};
pub(crate) use self::texels::{TexelAlpha, Texels};
use self::{frame_table::FrameTable, pages::PageTexture};
use crate::DrawError;

/// What a draw needs of an atlas.
pub(crate) struct AtlasBinding {
    pub(crate) view: wgpu::TextureView,
    pub(crate) frames: wgpu::Buffer,
    pub(crate) texel_size: Vec2,
    pub(crate) space: ColorSpace,
    pub(crate) is_premultiplied: bool,
    pub(crate) is_array: bool,
    pub(crate) has_mipmaps: bool,
}

/// An atlas has a copy for each way that it is drawn, which is nearly always one.
#[derive(Debug)]
struct AtlasCopy {
    atlas: AtlasId,
    texels: Texels,
    revision: Option<u64>,
    /// `None` when the atlas's page is a texture already.
    pages: Option<PageTexture>,
    frames: FrameTable,
}

#[derive(Debug, Default)]
struct Copies(Lock<Vec<AtlasCopy>>);

/// Lives in the atlas, so that its copies last until either it or the device is dropped.
#[derive(Debug)]
struct Eviction(Weak<Copies>, AtlasId);

impl Drop for Eviction {
    fn drop(&mut self) {
        if let Some(copies) = self.0.upgrade() {
            copies.0.lock().retain(|copy| copy.atlas != self.1);
        }
    }
}

/// Brings the atlas's copy up to date. That goes through the queue and not the frame's encoder, because another
/// thread's frame may be submitted first and will find the copy already made.
pub(crate) fn bind(frame: &mut Frame<'_>, atlas: &Atlas, texels: Texels) -> Result<AtlasBinding, DrawError> {
    let cache = frame.gpu().cache::<Copies>();
    let mut copies = cache.0.lock();
    let index = copies.iter().position(|copy| copy.atlas == atlas.id() && copy.texels == texels).unwrap_or_else(|| {
        atlas.keep_until_dropped(Eviction(Arc::downgrade(&cache), atlas.id()));
        copies.push(AtlasCopy {
            atlas: atlas.id(),
            texels,
            revision: None,
            pages: None,
            frames: FrameTable::default(),
        });
        copies.len() - 1
    });
    let copy = &mut copies[index];
    let contents = atlas.contents();
    let external = contents.pages().first().map(|page| external_view(frame, page)).transpose()?.flatten();

    if copy.revision != Some(contents.revision()) {
        let have_moved = match external {
            Some(_) => copy.pages.take().is_some(),
            None => PageTexture::update(&mut copy.pages, frame, &contents, texels)?,
        };
        if have_moved {
            // Draws that were prepared earlier keep the old table, which suits the old texture that they keep too.
            copy.frames = FrameTable::default();
        }
        copy.frames.update(frame, &contents, copy.pages.as_ref().map_or(&[], PageTexture::placements))?;
        copy.revision = Some(contents.revision());
    }

    let own = || Some((copy.pages.as_ref()?.view().clone(), texels.alpha == TexelAlpha::Premultiply));
    let ((view, is_premultiplied), frames) =
        external.or_else(own).zip(copy.frames.buffer()).ok_or(DrawError::ForeignTexture)?;
    let texture = view.texture();
    Ok(AtlasBinding {
        frames: frames.clone(),
        texel_size: UVec2::new(texture.width(), texture.height()).as_vec2().recip(),
        space: ColorSpace::of(texture.format()),
        is_premultiplied: is_premultiplied || texels.alpha == TexelAlpha::AlreadyPremultiplied,
        is_array: texture.depth_or_array_layers() > 1,
        has_mipmaps: copy.pages.is_some() && texture.mip_level_count() > 1,
        view,
    })
}

/// The view of a page that is a texture already, and whether it is premultiplied.
fn external_view(frame: &Frame<'_>, page: &Page) -> Result<Option<(wgpu::TextureView, bool)>, DrawError> {
    let external = match page.source() {
        PageSource::RenderTexture(texture) => texture.as_target(frame.gpu())?.view().map(|view| (view.clone(), true)),
        PageSource::Texture { gpu, .. } if *gpu != frame.gpu().id() => return Err(DrawError::ForeignTexture),
        PageSource::Texture { view, alpha, .. } => Some((view.clone(), *alpha == Alpha::Premultiplied)),
        _ => None,
    };
    match external {
        Some((view, _)) if frame.is_drawing_to(view.texture()) => Err(DrawError::Feedback),
        _ => Ok(external),
    }
}
