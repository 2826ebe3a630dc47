use std::sync::Arc;

use spriggan_engine_core::{Alpha, Gpu, GpuId, Image, PixelRect, RenderTexture, UVec2, wgpu};

use crate::{AtlasError, Edits};

/// A picture that frames are cut from. Make one from an [`Image`], a [`RenderTexture`] or a host's texture.
#[derive(Clone, Debug)]
pub struct Page {
    size: UVec2,
    pub(crate) source: PageSource,
    pub(crate) edits: Edits<PixelRect>,
}

/// Where a [`Page`]'s texels are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PageSource {
    /// On the CPU, to be uploaded to each device that draws them.
    Image(Arc<Image>),
    /// Only on the devices that had them when [`Atlas::discard_pixels`](crate::Atlas::discard_pixels) was called.
    Discarded,
    /// In a texture that Spriggan draws into.
    RenderTexture(RenderTexture),
    /// In a host's texture.
    #[non_exhaustive]
    Texture {
        /// A 2D view of its first mip level.
        view: wgpu::TextureView,
        /// Whether its colour is premultiplied.
        alpha: Alpha,
        /// The device that it lives on.
        gpu: GpuId,
    },
}

impl Page {
    /// Samples a host's texture in place, so sprites show whatever it holds when they are drawn. Float and
    /// `UnormSrgb` textures are taken to give linear light, and the others sRGB values.
    pub fn from_texture(gpu: &Gpu, texture: &wgpu::Texture, alpha: Alpha) -> Result<Self, AtlasError> {
        let unsuitable = AtlasError::UnsuitableTexture;
        if !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) {
            return Err(unsuitable("lacks the TEXTURE_BINDING usage"));
        }
        check_format(texture.format(), Some(gpu.device().features()))?;
        let is_plain = texture.dimension() == wgpu::TextureDimension::D2
            && texture.depth_or_array_layers() == 1
            && texture.sample_count() == 1;
        if !is_plain {
            return Err(unsuitable("is not 2D with one layer and one sample"));
        }
        let descriptor = wgpu::TextureViewDescriptor { mip_level_count: Some(1), ..Default::default() };
        let view = gpu.checked(|_| texture.create_view(&descriptor)).map_err(|_| unsuitable("has been destroyed"))?;
        Ok(Self::new(UVec2::new(texture.width(), texture.height()), PageSource::Texture { view, alpha, gpu: gpu.id() }))
    }

    fn new(size: UVec2, source: PageSource) -> Self {
        Self { size, source, edits: Edits::NONE }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Where its texels are.
    #[doc(hidden)]
    pub fn source(&self) -> &PageSource {
        &self.source
    }

    /// Its pixels, if they are on the CPU.
    pub fn image(&self) -> Option<&Image> {
        match &self.source {
            PageSource::Image(image) => Some(image),
            _ => None,
        }
    }

    /// The parts of it that have changed in its atlas.
    #[doc(hidden)]
    pub fn edits(&self) -> &Edits<PixelRect> {
        &self.edits
    }

    /// Whether sprites can read it.
    pub(crate) fn check(&self) -> Result<(), AtlasError> {
        match &self.source {
            _ if self.size.min_element() == 0 => Err(AtlasError::EmptyPage(self.size)),
            PageSource::RenderTexture(texture) => check_format(texture.format(), None),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_texture(&self) -> bool {
        matches!(self.source, PageSource::RenderTexture(_) | PageSource::Texture { .. })
    }
}

fn check_format(format: wgpu::TextureFormat, features: Option<wgpu::Features>) -> Result<(), AtlasError> {
    match format.sample_type(None, features) {
        Some(wgpu::TextureSampleType::Float { filterable: true }) => Ok(()),
        _ => Err(AtlasError::UnsuitableTexture("has a format that cannot be filtered")),
    }
}

impl From<Image> for Page {
    fn from(image: Image) -> Self {
        Arc::new(image).into()
    }
}

impl From<Arc<Image>> for Page {
    fn from(image: Arc<Image>) -> Self {
        Self::new(image.size(), PageSource::Image(image))
    }
}

impl From<&RenderTexture> for Page {
    fn from(texture: &RenderTexture) -> Self {
        Self::new(texture.size(), PageSource::RenderTexture(texture.clone()))
    }
}
