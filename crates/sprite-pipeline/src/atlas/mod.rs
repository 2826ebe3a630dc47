//! The GPU copies of atlases, shared by every layer, context and thread of a device.

mod coverage;
mod external;
mod frame_table;
mod mipmaps;
#[cfg(not(feature = "streaming"))]
mod plain;
#[cfg(feature = "streaming")]
mod streaming;
mod texels;
mod texture;
mod wgsl;

use std::sync::{Arc, Weak};

use arrayvec::ArrayVec;
use spriggan_engine_core::{Bindings, Bound, ColorSpace, Frame, Gpu, Lock, PassInfo, Tier, UVec2, Vec2, wgpu};
use spriggan_gpu_array::ArrayStorage;
#[cfg(feature = "companions")]
use spriggan_sprite_atlas::Companion;
use spriggan_sprite_atlas::{Atlas, AtlasId, Filter, Sampling, Wrap};
use spriggan_sprite_store::Blend;

#[cfg(feature = "lights")]
pub(crate) use self::frame_table::TEXTURE_SHIFT;
#[cfg(test)]
pub(crate) use self::frame_table::{FLAGS, FrameRecord};
#[cfg(not(feature = "streaming"))]
use self::plain::AtlasCopy;
#[cfg(feature = "streaming")]
use self::streaming::{AtlasCopy, Failures};
pub(crate) use self::texels::{MIPMAPS, Texels};
#[cfg(any(test, feature = "lights"))]
pub(crate) use self::wgsl::TextureKind;
pub use self::wgsl::{AtlasWgsl, Element};
use crate::DrawError;

/// An atlas on the GPU, as any pipeline can read it: its pages, its table of frames and a sampler. Get it anew for each frame.
/// The copy behind it is shared with the layers that draw the atlas, and goes when the atlas does.
#[derive(Debug)]
pub struct GpuAtlas {
    frames: ArrayStorage,
    /// The first texture, which is nearly always the only one.
    pub(crate) view: wgpu::TextureView,
    /// All of them, if it is not.
    #[cfg(feature = "streaming")]
    views: Option<Arc<[wgpu::TextureView]>>,
    #[cfg(feature = "streaming")]
    failures: Option<Failures>,
    copies: Arc<Copies>,
    pub(crate) sampling: Sampling,
    pub(crate) wgsl: AtlasWgsl,
    pub(crate) keeps_coverage: bool,
    pub(crate) revision: u64,
}

#[derive(Debug)]
struct Copies {
    /// An atlas has a copy for each way that it is drawn, which is nearly always one.
    atlases: Lock<Vec<((AtlasId, Texels), AtlasCopy)>>,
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
            while let Some(found) = copies.iter().position(|copy| copy.0.0 == self.1) {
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
        (texels.space, texels.alpha) = (ColorSpace::Gamma, texels::TexelAlpha::Straight);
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
        if let Some(failures) = &self.failures {
            return failures.check(frames.into_iter());
        }
        drop(frames);
        Ok(())
    }

    /// Adds the texture and the sampler of an atlas of one page to `bound`, and sets their bits of `kinds` for linear and for
    /// premultiplied. It may hold data and not colour, so it is uploaded byte for byte.
    #[doc(hidden)]
    #[inline]
    pub fn bind_shader_texture(
        frame: &mut Frame<'_>,
        (name, atlas): &(String, Atlas),
        bound: &mut ArrayVec<Bound, { Bindings::MAX }>,
        kinds: &mut u32,
    ) -> Result<(), DrawError> {
        let contents = atlas.contents();
        let sampling = contents.sampling();
        if !contents.has_one_page() {
            return Err(DrawError::ShaderTexture(name.clone()));
        }
        let this = Self::with_texels(frame, atlas, sampling, Texels::AS_GIVEN)?;
        this.check(0..contents.frames().len() as u32)?;
        let kind = u32::from(this.wgsl.first.is_linear) | u32::from(this.wgsl.first.is_premultiplied) << 1;
        *kinds |= kind << bound.len();
        bound.push(Bound::Texture(this.view.clone()));
        bound.push(this.sampler(sampling.filter, sampling.wrap));
        Ok(())
    }

    /// What goes at bindings 0 to 2.
    pub fn bindings(&self) -> [Bound; 3] {
        let first = || Bound::Texture(self.view.clone());
        let textures = cfg_select! { feature = "streaming" => self.views.clone().map_or_else(first, Bound::Textures), _ => first() };
        // Frames repeat in the shader, since they share their page.
        [(&self.frames).into(), textures, self.sampler(self.sampling.filter, Wrap::Clamp)]
    }

    /// The WGSL that reads those.
    pub fn wgsl(&self) -> AtlasWgsl {
        self.wgsl
    }

    /// How it is read.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Whether its frames have mip levels.
    pub fn has_mipmaps(&self) -> bool {
        self.wgsl.has_mipmaps
    }

    /// The [`revision`](spriggan_sprite_atlas::AtlasContents::revision) of the contents that it is a copy of.
    pub fn revision(&self) -> u64 {
        self.revision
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
        let gpu = frame.gpu();
        if !cfg!(feature = "webgl2") && gpu.capabilities().tier() != Tier::StorageBuffers {
            return Err(DrawError::MissingFeature("webgl2"));
        }
        if texels.mipmaps && !MIPMAPS {
            return Err(DrawError::MissingFeature("mipmaps"));
        }
        let cache = gpu.cache_or_make(|| Copies::new(gpu))?;
        let mut copies = cache.atlases.lock();
        let key = (atlas.id(), texels);
        let index = copies.iter().position(|copy| copy.0 == key).unwrap_or_else(|| {
            atlas.keep_until_dropped(Eviction(Arc::downgrade(&cache), atlas.id()));
            copies.push((key, AtlasCopy::default()));
            copies.len() - 1
        });
        let (copy, contents) = (&mut copies[index].1, atlas.contents());
        let (view, wgsl) = copy.update(frame, &contents, texels, sampling)?;
        let Some(frames) = copy.frames.storage(gpu) else { return Err(DrawError::ForeignTexture) };
        Ok(Self {
            frames: frames.clone(),
            view,
            copies: Arc::clone(&cache),
            sampling,
            wgsl: AtlasWgsl {
                is_for_linear_target: texels.space == ColorSpace::Linear,
                #[cfg(feature = "webgl2")]
                array_row: gpu.capabilities().keeps_arrays_in_textures().then(|| gpu.capabilities().array_row_texels()),
                ..wgsl
            },
            keeps_coverage: wgsl.has_mipmaps && texels.keeps_coverage,
            revision: contents.revision(),
            #[cfg(feature = "streaming")]
            views: copy.views.clone(),
            #[cfg(feature = "streaming")]
            failures: copy.failures.take(),
        })
    }
}
