//! The GPU copies of atlases, shared by every layer, context and thread of a device.

mod coverage;
mod frame_table;
mod layout;
mod mipmaps;
mod pages;
mod texels;

use std::{
    fmt::Write,
    sync::{Arc, Weak},
};

use spriggan_engine_core::{Alpha, AsTarget, Bound, ColorSpace, Frame, Gpu, Lock, PassInfo, UVec2, Vec2, wgpu};
use spriggan_shaders as wgsl;
use spriggan_sprite_atlas::{Atlas, AtlasId, Filter, Page, PageSource, Sampling, Wrap};
use spriggan_sprite_store::Blend;

#[cfg(test)]
pub(crate) use self::frame_table::{FLAGS, FrameRecord};
pub(crate) use self::texels::{MIPMAPS, TexelAlpha, Texels};
use self::{frame_table::FrameTable, pages::PageTexture};
use crate::DrawError;

/// An atlas on the GPU, as any pipeline can read it: its pages, its table of frames and a sampler. Get it anew for each frame.
/// The copy behind it is shared with the layers that draw the atlas, and goes when the atlas does.
#[derive(Debug)]
pub struct GpuAtlas {
    frames: wgpu::Buffer,
    pub(crate) view: wgpu::TextureView,
    copies: Arc<Copies>,
    pub(crate) sampling: Sampling,
    pub(crate) wgsl: AtlasWgsl,
    pub(crate) keeps_coverage: bool,
    pub(crate) revision: u64,
}

/// All that decides the WGSL that reads a [`GpuAtlas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AtlasWgsl {
    pub(crate) is_for_linear_target: bool,
    pub(crate) is_linear: bool,
    pub(crate) is_premultiplied: bool,
    pub(crate) has_mipmaps: bool,
    pub(crate) is_array: bool,
}

impl AtlasWgsl {
    /// Declares bindings 0 to 2 of group 0, and two functions whose results are in the space that the target blends in.
    ///
    /// | Function | Gives |
    /// |---|---|
    /// | `atlas_color(frame: u32, point: vec2f) -> vec4f` | the premultiplied colour of the frame that has this [`index`](spriggan_sprite_atlas::FrameId::index), at a point from 0 to 1 across its untrimmed picture |
    /// | `from_srgb(color: vec4f) -> vec4f` | an artist's colour, such as `unpack4x8unorm` gives of a [`Color`](spriggan_engine_core::Color) |
    pub fn text(self) -> String {
        let mut module = String::from(wgsl::ATLAS_COLOR);
        self.write(&mut module);
        module
    }

    pub(crate) fn write(self, module: &mut String) {
        for (name, value) in [
            ("LINEAR_TARGET", self.is_for_linear_target),
            ("LINEAR_TEXELS", self.is_linear),
            ("PREMULTIPLIED_TEXELS", self.is_premultiplied),
            ("MIPMAPS", self.has_mipmaps),
        ] {
            let _ = writeln!(module, "const {name} = {value};");
        }
        let page = if self.is_array { wgsl::PAGE_ARRAY } else { wgsl::PAGE_SINGLE };
        [wgsl::ATLAS, wgsl::COLOR, page].iter().for_each(|piece| module.push_str(piece));
    }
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
    /// Its pages are over the device's limits, are no longer on the CPU, are another device's, or are being drawn to.
    pub fn new(frame: &mut Frame<'_>, pass: &PassInfo, atlas: &Atlas, sampling: Sampling) -> Result<Self, DrawError> {
        let texels = Texels::new(pass, Blend::Alpha, sampling, false);
        Self::with_texels(frame, atlas, sampling, texels)
    }

    /// What goes at bindings 0 to 2.
    pub fn bindings(&self) -> [Bound; 3] {
        // Frames repeat in the shader, since they share their page.
        [(&self.frames).into(), Bound::Texture(self.view.clone()), self.sampler(self.sampling.filter, Wrap::Clamp)]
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
        let (Some((view, is_premultiplied)), Some(frames)) = (external.or_else(own), copy.frames.buffer(gpu)) else {
            return Err(DrawError::ForeignTexture);
        };
        let texture = view.texture();
        let wgsl = AtlasWgsl {
            is_for_linear_target: texels.space == ColorSpace::Linear,
            is_linear: ColorSpace::of(texture.format()) == ColorSpace::Linear,
            is_premultiplied: is_premultiplied || texels.alpha == TexelAlpha::AlreadyPremultiplied,
            has_mipmaps: copy.pages.is_some() && texture.mip_level_count() > 1,
            is_array: texture.depth_or_array_layers() > 1,
        };
        let (keeps_coverage, revision) = (wgsl.has_mipmaps && texels.keeps_coverage, contents.revision());
        Ok(Self { frames: frames.clone(), view, copies: Arc::clone(&cache), sampling, wgsl, keeps_coverage, revision })
    }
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
        Some((view, _)) if frame.attachment().is_some_and(|(target, _)| target.texture() == Some(view.texture())) => {
            Err(DrawError::Feedback)
        }
        _ => Ok(external),
    }
}
