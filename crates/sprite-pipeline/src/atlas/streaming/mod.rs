//! The copy of an atlas with the feature `streaming`. It keeps close to the size of its pictures as they come and go, by
//! moving them on the GPU.

mod arrangement;
mod failure;
mod layout;
mod packing;
mod pages;

use std::sync::Arc;

use arrayvec::ArrayVec;
use spriggan_engine_core::{Frame, GpuError, UVec2, wgpu};
use spriggan_sprite_atlas::{AtlasContents, Sampling};

pub(super) use self::failure::Failures;
use self::{
    failure::Failure,
    pages::{Effect, Pages},
};
use super::{
    external::external_view,
    frame_table::{FrameTable, TEXTURE_SHIFT},
    texels::{TexelAlpha, Texels},
    texture::{Spot, Texture},
    wgsl::{AtlasWgsl, MOST_TEXTURES, TextureKind},
};
use crate::DrawError;

#[derive(Debug, Default)]
pub(super) struct AtlasCopy {
    pub(super) frames: FrameTable,
    /// What was last bound, if there are several, so that a steady frame allocates nothing.
    pub(super) views: Option<Arc<[wgpu::TextureView]>>,
    /// What the last update could not bind.
    pub(super) failures: Option<Failures>,
    pages: Pages,
    revision: Option<u64>,
    upheavals: u32,
    /// What the table has yet to catch up with, after an error.
    effect: Effect,
}

impl AtlasCopy {
    pub(super) fn update(
        &mut self,
        frame: &mut Frame<'_>,
        contents: &Arc<AtlasContents>,
        texels: Texels,
        sampling: Sampling,
    ) -> Result<(wgpu::TextureView, AtlasWgsl), DrawError> {
        let needs_gaps = !sampling.clamp_to_frame && !texels.is_whole && contents.pictures().len() > 1;
        if self.revision != Some(contents.revision()) || (needs_gaps && !self.pages.has_gaps) {
            self.revision = None;
            self.effect = self.effect.max(self.pages.update(frame, contents, texels, needs_gaps)?);
            self.update_table(frame, contents)?;
            (self.revision, self.upheavals, self.effect) =
                (Some(contents.revision()), contents.upheavals(), Effect::None);
        }
        self.bind(frame, contents, texels)
    }

    fn update_table(&mut self, frame: &mut Frame<'_>, contents: &AtlasContents) -> Result<(), GpuError> {
        // Draws that were prepared earlier keep the old table, which suits the textures that they keep too, and still has
        // the frames that have since been removed.
        if self.effect == Effect::Moved {
            self.frames = FrameTable::default();
        } else if self.effect == Effect::Copied
            || self.upheavals != contents.upheavals()
            || !self.frames.has_room(frame.gpu(), contents)
        {
            self.frames.move_to_new_storage(frame, contents)?;
        }
        self.frames.update(frame, contents, |page| {
            let placement = self.pages.placement(contents.pages().get(page)?.picture())?;
            let layer = placement.texture << TEXTURE_SHIFT | placement.spot.layer;
            Some((Spot { layer, ..placement.spot }, placement.footprint.top_level))
        })
    }

    fn bind(
        &mut self,
        frame: &Frame<'_>,
        contents: &Arc<AtlasContents>,
        texels: Texels,
    ) -> Result<(wgpu::TextureView, AtlasWgsl), DrawError> {
        let (gpu, mut failed) = (frame.gpu(), self.pages.failed.clone());
        let own = self.pages.textures.iter().map(|own| (own.view.clone(), texels.alpha != TexelAlpha::Straight));
        let mut bound: ArrayVec<_, MOST_TEXTURES> = own.collect();
        for &picture in &self.pages.external {
            let external =
                external_view(frame, &contents.pictures()[picture as usize].page, texels).or_else(|error| {
                    failed.push((
                        picture,
                        match error {
                            DrawError::Gpu(error) => Failure::of(error)?,
                            DrawError::Feedback => Failure::Feedback,
                            _ => Failure::ForeignTexture,
                        },
                    ));
                    Ok::<_, GpuError>(None)
                })?;
            let clear = || gpu.cache_or_make(|| Texture::new(gpu, UVec2::ONE, 1, 0, Texels::AS_GIVEN));
            bound.push(external.map_or_else(|| clear().map(|clear| (clear.view.clone(), true)), Ok)?);
        }
        self.failures = (!failed.is_empty()).then(|| Failures { contents: Arc::clone(contents), pictures: failed });

        let views = || bound.iter().map(|(view, _)| view);
        let known = self.views.take().filter(|known| known.iter().eq(views()));
        self.views = known.or_else(|| (bound.len() > 1).then(|| views().cloned().collect()));
        let mut kinds = bound.iter().map(|(view, is_premultiplied)| TextureKind::of(view, *is_premultiplied));
        let wgsl = AtlasWgsl {
            has_mipmaps: self.pages.textures.iter().any(|own| own.texture.mip_level_count() > 1),
            first: kinds.next().unwrap_or_default(),
            others: std::array::from_fn(|_| kinds.next()),
            ..AtlasWgsl::default()
        };
        Ok((views().next().ok_or(DrawError::ForeignTexture)?.clone(), wgsl))
    }
}
