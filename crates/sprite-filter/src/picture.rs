use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{
    Bound, ColorSpace, Gpu, GpuError, PassInfo, UVec2, Vec2,
    wgpu::{self, TextureFormat},
};

use crate::{Area, Scratch};

/// How a group's picture is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColorFormat {
    /// That of the pass which it ends up in, so that a group blends as its layers would without it.
    pub space: ColorSpace,
    /// Whether it holds colours above white.
    pub is_hdr: bool,
}

impl ColorFormat {
    /// One that loses nothing of what `pass` can hold.
    pub fn of(pass: &PassInfo) -> Self {
        let format = pass.format.remove_srgb_suffix();
        Self {
            space: pass.color_space(),
            is_hdr: !matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm),
        }
    }

    /// The format of its textures.
    pub fn texture(self) -> TextureFormat {
        if self.is_hdr { TextureFormat::Rgba16Float } else { self.space.rgba8_format() }
    }

    /// A pass on all of such a texture.
    pub fn pass(self, texture: &Scratch) -> PassInfo {
        PassInfo::new(texture.size(), self.texture()).in_color_space(self.space)
    }
}

/// A part of a texture that stands for part of a view.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The texture, which is not used for anything else while this lasts.
    pub texture: Arc<Scratch>,
    /// Its first texel there.
    pub origin: UVec2,
    pub(crate) grid: Grid,
}

/// Where some texels lie in a view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) area: Area,
    /// How many pixels wide a texel is. The corners of the area are multiples of it.
    pub(crate) scale: u32,
}

impl Grid {
    /// Texels of this size over all that it covers. They lie the same way whatever that is, so a blur does not shimmer as
    /// its group grows.
    pub(crate) fn at_scale(self, scale: u32) -> Self {
        let down = |side: i32| side.div_euclid(scale as i32) * scale as i32;
        Self { area: Area { min: self.area.min.map(down), max: -(-self.area.max).map(down) }, scale }
    }

    pub(crate) fn texels(self) -> UVec2 {
        self.area.size() / self.scale
    }
}

/// `Picture` in `picture.wgsl`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct PictureUniform {
    pub(crate) map: [Vec2; 2],
    pub(crate) bounds: [Vec2; 2],
}

impl Picture {
    /// A texel for each pixel of `area`, from `origin` on.
    pub fn new(texture: &Arc<Scratch>, origin: UVec2, area: Area) -> Self {
        Self { texture: Arc::clone(texture), origin, grid: Grid { area, scale: 1 } }
    }

    /// The pixels that it stands for.
    pub fn area(&self) -> Area {
        self.grid.area
    }

    /// How a shader finds it.
    pub fn uniform(&self) -> PictureUniform {
        let (size, origin, scale) = (self.texture.size().as_vec2(), self.origin.as_vec2(), self.grid.scale as f32);
        PictureUniform {
            map: [(size * scale).recip(), (origin - self.area().min.as_vec2() / scale) / size],
            bounds: [(origin + 0.5) / size, (origin + self.grid.texels().as_vec2() - 0.5) / size],
        }
    }

    /// Its texture, to bind.
    pub fn bound(&self) -> Bound {
        Bound::Texture(self.texture.view.clone())
    }

    /// The sampler that every picture is read with.
    pub fn sampler(gpu: &Gpu) -> Result<Bound, GpuError> {
        struct Smooth(wgpu::Sampler);
        let filter = wgpu::FilterMode::Linear;
        let descriptor = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        let smooth = gpu.cache_or_make(|| gpu.checked(|device| Smooth(device.create_sampler(&descriptor))))?;
        Ok(Bound::Sampler(smooth.0.clone()))
    }
}
