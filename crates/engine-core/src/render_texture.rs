use std::{fmt, sync::Arc};

use glam::UVec2;
use wgpu::TextureUsages;

use crate::{AsTarget, ColorSpace, Gpu, GpuError, GpuId, GpuTexture, Lock, PixelSize, Target};

/// An offscreen texture to draw into, sample and read back. It holds premultiplied colour.
///
/// Making one needs no GPU: the texture appears on the device that first uses it, and again, blank, on the next.
/// Clones are the same texture.
#[derive(Clone)]
pub struct RenderTexture {
    size: UVec2,
    format: wgpu::TextureFormat,
    resident: Arc<Lock<Option<Resident>>>,
}

struct Resident {
    gpu: GpuId,
    target: Target,
    _texture: GpuTexture,
}

impl RenderTexture {
    /// An 8-bit texture that blends on gamma values.
    pub fn new(size: impl PixelSize) -> Self {
        Self::with_format(size, ColorSpace::Gamma.rgba8_format())
    }

    /// A texture of any colour or depth format that can be rendered to.
    pub fn with_format(size: impl PixelSize, format: wgpu::TextureFormat) -> Self {
        Self { size: size.whole_pixels(), format, resident: Arc::default() }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The texture's format.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }

    fn make_resident(&self, gpu: &Gpu) -> Result<Resident, GpuError> {
        let color_uses = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let other_uses = if self.format.has_color_aspect() { color_uses } else { TextureUsages::empty() };
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("render texture"),
            size: wgpu::Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: TextureUsages::RENDER_ATTACHMENT | other_uses,
            view_formats: &[],
        })?;
        Ok(Resident { gpu: gpu.id(), target: Target::new(gpu, &texture)?, _texture: texture })
    }
}

impl AsTarget for RenderTexture {
    fn as_target(&self, gpu: &Gpu) -> Result<Target, GpuError> {
        if self.size.min_element() == 0 {
            return Ok(Target::without_view(self.size, self.format));
        }
        match &mut *self.resident.lock() {
            Some(resident) if resident.gpu == gpu.id() => Ok(resident.target.clone()),
            stale => Ok(stale.insert(self.make_resident(gpu)?).target.clone()),
        }
    }
}

impl fmt::Debug for RenderTexture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RenderTexture({}x{}, {:?})", self.size.x, self.size.y, self.format)
    }
}
