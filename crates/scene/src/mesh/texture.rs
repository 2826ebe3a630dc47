use std::sync::Arc;

use spriggan_engine_core::{
    Alpha, Bound, Color, ColorSpace, Frame, GpuError, GpuId, GpuTexture, Image, Lock, UVec2, wgpu,
};

/// A picture for meshes, with mipmaps. Clones share it, on the GPU too.
#[derive(Clone, Debug)]
pub struct MeshTexture(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    image: Image,
    enlarged: wgpu::FilterMode,
    is_opaque: bool,
    /// One for each colour space.
    resident: Lock<[Option<Resident>; 2]>,
}

#[derive(Debug)]
struct Resident {
    gpu: GpuId,
    bound: [Bound; 2],
    _texture: GpuTexture,
}

impl MeshTexture {
    /// A texture that is smooth when it is enlarged.
    pub fn smooth(image: Image) -> Self {
        Self::new(image, wgpu::FilterMode::Linear)
    }

    /// A texture with hard-edged texels, for pixel art.
    pub fn pixelated(image: Image) -> Self {
        Self::new(image, wgpu::FilterMode::Nearest)
    }

    fn new(image: Image, enlarged: wgpu::FilterMode) -> Self {
        let is_opaque = image.pixels().iter().all(|color| color.a == u8::MAX);
        Self(Arc::new(Shared { image, enlarged, is_opaque, resident: Lock::default() }))
    }

    pub(super) fn white() -> Self {
        Self::smooth(Image::from_fn([1, 1], |_, _| Color::WHITE).unwrap_or_default())
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.0.is_opaque
    }

    /// Its view, which gives premultiplied colour in `space`, and its sampler.
    pub(super) fn bind(&self, frame: &mut Frame<'_>, space: ColorSpace) -> Result<[Bound; 2], GpuError> {
        match &mut self.0.resident.lock()[usize::from(space == ColorSpace::Linear)] {
            Some(resident) if resident.gpu == frame.gpu().id() => Ok(resident.bound.clone()),
            stale => Ok(stale.insert(self.0.upload(frame, space)?).bound.clone()),
        }
    }
}

/// The same as [`MeshTexture::smooth`].
impl From<Image> for MeshTexture {
    fn from(image: Image) -> Self {
        Self::smooth(image)
    }
}

impl Shared {
    fn upload(&self, frame: &mut Frame<'_>, space: ColorSpace) -> Result<Resident, GpuError> {
        let (gpu, mut size) = (frame.gpu(), self.image.size());
        if size.min_element() == 0 {
            return Err(GpuError::UnsuitableTexture("of a mesh has no pixels"));
        }
        let extent = |size: UVec2| wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("mesh"),
            size: extent(size),
            mip_level_count: size.max_element().ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: space.rgba8_format(),
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        })?;
        let mut texels: Vec<_> = self.image.pixels().iter().map(|&color| space.premultiply(color)).collect();
        for mip_level in 0..texture.mip_level_count() {
            let destination = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
            frame.upload_texels(destination, size, &texels);
            let half = (size / 2).max(UVec2::ONE);
            (texels, size) = (space.halve(&texels, size, Alpha::Premultiplied), half);
        }
        let sampler = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: self.enlarged,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        let bound = gpu.checked(|device| {
            [Bound::Texture(texture.create_view(&Default::default())), Bound::Sampler(device.create_sampler(&sampler))]
        })?;
        Ok(Resident { gpu: gpu.id(), bound, _texture: texture })
    }
}
