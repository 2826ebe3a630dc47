//! The GPU copies of atlases, shared by every layer, context and thread of a device.

mod arrangement;
mod coverage;
mod frame_table;
mod layout;
mod mipmaps;
mod packing;
mod pages;
mod texels;
mod texture;
mod wgsl;

use std::sync::{Arc, Weak};

use arrayvec::ArrayVec;
use spriggan_engine_core::{
    Alpha, AsTarget, Bound, ColorSpace, Frame, Gpu, GpuError, Lock, PassInfo, UVec2, Vec2, wgpu,
};
#[cfg(feature = "companions")]
use spriggan_sprite_atlas::Companion;
use spriggan_sprite_atlas::{Atlas, AtlasContents, AtlasId, Filter, Page, PageSource, Sampling, Wrap};
use spriggan_sprite_store::Blend;

#[cfg(test)]
pub(crate) use self::frame_table::{FLAGS, FrameRecord};
pub use self::wgsl::AtlasWgsl;
use self::{
    frame_table::FrameTable,
    pages::{Effect, Failure, Pages},
    texels::STREAMING,
    texture::Texture,
};
pub(crate) use self::{
    texels::{MIPMAPS, TexelAlpha, Texels},
    wgsl::TextureKind,
};
use crate::DrawError;

/// An atlas on the GPU, as any pipeline can read it: its pages, its table of frames and a sampler. Get it anew for each frame.
/// The copy behind it is shared with the layers that draw the atlas, and goes when the atlas does.
#[derive(Debug)]
pub struct GpuAtlas {
    frames: wgpu::Buffer,
    /// The first texture, which is nearly always the only one.
    pub(crate) view: wgpu::TextureView,
    /// All of them, if it is not.
    #[cfg(feature = "streaming")]
    views: Option<Arc<[wgpu::TextureView]>>,
    #[cfg(feature = "streaming")]
    failed: Option<Failed>,
    copies: Arc<Copies>,
    pub(crate) sampling: Sampling,
    pub(crate) wgsl: AtlasWgsl,
    pub(crate) keeps_coverage: bool,
    pub(crate) revision: u64,
}

/// The pictures that cannot be shown, and the contents that they are of.
#[cfg(feature = "streaming")]
type Failed = (Arc<AtlasContents>, Vec<(u32, Failure)>);

/// An atlas has a copy for each way that it is drawn, which is nearly always one.
#[derive(Debug)]
struct AtlasCopy {
    atlas: AtlasId,
    texels: Texels,
    revision: Option<u64>,
    pages: Pages,
    frames: FrameTable,
    /// What the table has yet to catch up with, after an error.
    effect: Effect,
    /// What was last bound, if there are several, so that a steady frame allocates nothing.
    #[cfg(feature = "streaming")]
    views: Option<Arc<[wgpu::TextureView]>>,
}

impl AtlasCopy {
    fn update(&mut self, frame: &mut Frame<'_>, contents: &AtlasContents, needs_gaps: bool) -> Result<(), DrawError> {
        let lacks_gaps = STREAMING && needs_gaps && !self.pages.has_gaps && contents.pictures().len() > 1;
        if self.revision != Some(contents.revision()) || lacks_gaps {
            self.revision = None;
            self.effect = self.effect.max(self.pages.update(frame, contents, self.texels, needs_gaps)?);
            self.frames.update(frame, contents, (&self.pages, self.effect))?;
            (self.revision, self.effect) = (Some(contents.revision()), Effect::None);
        }
        Ok(())
    }
}

#[derive(Debug)]
struct Copies {
    atlases: Lock<Vec<AtlasCopy>>,
    /// Linear and nearest, each clamped and repeating.
    samplers: [wgpu::Sampler; 4],
}

impl Copies {
    fn new(gpu: &Gpu) -> Result<Self, DrawError> {
        let sampler = |index: usize| {
            let filter = if index < 2 { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
            let address = if index & 1 == 0 { wgpu::AddressMode::ClampToEdge } else { wgpu::AddressMode::Repeat };
            gpu.device().create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        Ok(Self { atlases: Lock::default(), samplers: std::array::from_fn(sampler) })
    }
}

/// Lives in the atlas, so that its copies last until either it or the device is dropped.
#[derive(Debug)]
struct Eviction(Weak<Copies>, AtlasId);

impl Drop for Eviction {
    fn drop(&mut self) {
        if let Some(copies) = self.0.upgrade() {
            let mut copies = copies.atlases.lock();
            while let Some(found) = copies.iter().position(|copy| copy.atlas == self.1) {
                copies.swap_remove(found);
            }
        }
    }
}

impl GpuAtlas {
    /// Uploads what is new in `atlas`, to be read as `sampling` says in a pass like `pass`.
    ///
    /// # Errors
    ///
    /// The device is lost or out of memory. Without the feature `streaming`, so is whatever [`check`](Self::check) reports
    /// of any frame.
    pub fn new(frame: &mut Frame<'_>, pass: &PassInfo, atlas: &Atlas, sampling: Sampling) -> Result<Self, DrawError> {
        let texels = Texels::new(pass, Blend::Alpha, sampling, false);
        Self::with_texels(frame, atlas, sampling, texels)
    }

    /// Like [`new`](Self::new), for the atlas's normal maps or its emissive maps. A frame has the same index here, and is
    /// clear if it has no such map. For a normal map, `atlas_color` gives the texels as they are, whatever the target.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    #[cfg(feature = "companions")]
    pub fn companion(
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        (atlas, kind): (&Atlas, Companion),
        sampling: Sampling,
    ) -> Result<Self, DrawError> {
        let mut texels = Texels { companion: Some(kind), ..Texels::new(pass, Blend::Alpha, sampling, false) };
        if kind != Companion::Normal {
            return Self::with_texels(frame, atlas, sampling, texels);
        }
        (texels.space, texels.alpha) = (ColorSpace::Gamma, TexelAlpha::Straight);
        let mut this = Self::with_texels(frame, atlas, sampling, texels)?;
        // Texels that are said to be what is wanted are not converted.
        let is_linear = pass.color_space() == ColorSpace::Linear;
        this.wgsl.is_for_linear_target = is_linear;
        for kind in [&mut this.wgsl.first].into_iter().chain(this.wgsl.others.iter_mut().flatten()) {
            (kind.is_linear, kind.is_premultiplied) = (is_linear, true);
        }
        Ok(this)
    }

    /// Whether the frames that have these [indices](spriggan_sprite_atlas::FrameId::index) can be shown. One that cannot
    /// is clear, and harms no other.
    ///
    /// # Errors
    ///
    /// The page of one of them is over the device's limits, is no longer on the CPU, is another device's, or is being
    /// drawn to.
    pub fn check(&self, frames: impl IntoIterator<Item = u32>) -> Result<(), DrawError> {
        #[cfg(feature = "streaming")]
        if let Some((contents, failed)) = &self.failed {
            let own = frames.into_iter().filter(|&index| index > spriggan_sprite_atlas::FrameId::EMPTY.index());
            let shown =
                own.filter_map(|index| contents.frames().get(index as usize)).filter(|frame| !frame.rect.is_empty());
            let mut pictures = shown.filter_map(|frame| contents.pages().get(frame.page)).map(Page::picture);
            let failure = pictures.find_map(|picture| failed.iter().find(|failed| failed.0 as usize == picture));
            return failure.map_or(Ok(()), |(_, failure)| Err(failure.into()));
        }
        drop(frames);
        Ok(())
    }

    /// What goes at bindings 0 to 2.
    pub fn bindings(&self) -> [Bound; 3] {
        let textures = cfg_select! { feature = "streaming" => self.views.clone().map(Bound::Textures), _ => None };
        let textures = textures.unwrap_or_else(|| Bound::Texture(self.view.clone()));
        // Frames repeat in the shader, since they share their page.
        [(&self.frames).into(), textures, self.sampler(self.sampling.filter, Wrap::Clamp)]
    }

    /// The WGSL that reads those.
    pub fn wgsl(&self) -> AtlasWgsl {
        self.wgsl
    }

    pub(crate) fn sampler(&self, filter: Filter, wrap: Wrap) -> Bound {
        let index = 2 * usize::from(filter == Filter::Nearest) + usize::from(wrap == Wrap::Repeat);
        Bound::Sampler(self.copies.samplers[index].clone())
    }

    pub(crate) fn texel_size(&self) -> Vec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height()).as_vec2().recip()
    }

    /// Uploads go through the queue and not the frame's encoder, because another thread's frame may be submitted first and
    /// will find the copy already made.
    pub(crate) fn with_texels(
        frame: &mut Frame<'_>,
        atlas: &Atlas,
        sampling: Sampling,
        texels: Texels,
    ) -> Result<Self, DrawError> {
        if texels.mipmaps && !MIPMAPS {
            return Err(DrawError::MissingFeature("mipmaps"));
        }
        let gpu = frame.gpu();
        let cache = gpu.cache_or_make(|| Copies::new(gpu))?;
        let mut copies = cache.atlases.lock();
        let index =
            copies.iter().position(|copy| copy.atlas == atlas.id() && copy.texels == texels).unwrap_or_else(|| {
                atlas.keep_until_dropped(Eviction(Arc::downgrade(&cache), atlas.id()));
                copies.push(AtlasCopy {
                    atlas: atlas.id(),
                    texels,
                    revision: None,
                    pages: Pages::default(),
                    frames: FrameTable::default(),
                    effect: Effect::None,
                    #[cfg(feature = "streaming")]
                    views: None,
                });
                copies.len() - 1
            });
        let (copy, contents) = (&mut copies[index], atlas.contents());
        copy.update(frame, &contents, !sampling.clamp_to_frame && !texels.is_whole)?;

        let mut failed = if STREAMING { copy.pages.failed.clone() } else { Vec::new() };
        let mut textures = ArrayVec::<_, { if STREAMING { 8 } else { 1 } }>::new();
        let is_premultiplied = texels.alpha == TexelAlpha::AlreadyPremultiplied;
        for texture in &copy.pages.textures {
            textures.push((texture.view.clone(), texels.alpha != TexelAlpha::Straight));
        }
        for &picture in &copy.pages.external {
            textures.push(match external_view(frame, &contents.pictures()[picture as usize].page)? {
                Ok(Some((view, alpha))) => (view, is_premultiplied || alpha == Alpha::Premultiplied),
                Err(failure) if !STREAMING => return Err((&failure).into()),
                Ok(None) if !STREAMING => return Err(DrawError::ForeignTexture),
                lacking => {
                    failed.extend(lacking.err().map(|failure| (picture, failure)));
                    (gpu.cache_or_make(|| Texture::clear(gpu))?.view.clone(), true)
                }
            });
        }
        let (Some((view, _)), Some(frames)) = (textures.first(), copy.frames.buffer(gpu)) else {
            return Err(DrawError::ForeignTexture);
        };
        let mut kinds = textures.iter().map(|(view, is_premultiplied)| TextureKind::of(view, *is_premultiplied));
        let wgsl = AtlasWgsl {
            is_for_linear_target: texels.space == ColorSpace::Linear,
            has_mipmaps: MIPMAPS && copy.pages.textures.iter().any(|own| own.view.texture().mip_level_count() > 1),
            first: kinds.next().unwrap_or_default(),
            others: std::array::from_fn(|_| kinds.next()),
        };
        #[cfg(feature = "streaming")]
        {
            let views = || textures.iter().map(|(view, _)| view);
            let known = copy.views.take().filter(|known| known.iter().eq(views()));
            copy.views = known.or_else(|| (textures.len() > 1).then(|| views().cloned().collect()));
        }
        Ok(Self {
            frames: frames.clone(),
            view: view.clone(),
            copies: Arc::clone(&cache),
            sampling,
            wgsl,
            keeps_coverage: wgsl.has_mipmaps && texels.keeps_coverage,
            revision: contents.revision(),
            #[cfg(feature = "streaming")]
            views: copy.views.clone(),
            #[cfg(feature = "streaming")]
            failed: (!failed.is_empty()).then_some((contents, failed)),
        })
    }
}

/// A view and its kind of alpha, unless it has no area, or why this frame cannot read it.
type External = Result<Option<(wgpu::TextureView, Alpha)>, Failure>;

/// Of a page that is a texture already.
fn external_view(frame: &Frame<'_>, page: &Page) -> Result<External, GpuError> {
    let external = match page.source() {
        PageSource::RenderTexture(texture) => match texture.as_target(frame.gpu()) {
            Err(GpuError::OverLimit { what, needed, limit }) => {
                return Ok(Err(Failure::OverLimit(what, needed, limit)));
            }
            target => target?.view().map(|view| (view.clone(), Alpha::Premultiplied)),
        },
        PageSource::Texture { gpu, .. } if *gpu != frame.gpu().id() => return Ok(Err(Failure::ForeignTexture)),
        PageSource::Texture { view, alpha, .. } => Some((view.clone(), *alpha)),
        _ => None,
    };
    let is_target = |view: &wgpu::TextureView| {
        frame.attachment().is_some_and(|(target, _)| target.texture() == Some(view.texture()))
    };
    Ok(if external.as_ref().is_some_and(|(view, _)| is_target(view)) { Err(Failure::Feedback) } else { Ok(external) })
}
