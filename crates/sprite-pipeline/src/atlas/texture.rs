//! One of the textures that an atlas's images are in: plain 2D with one layer, and an array with more.

use spriggan_engine_core::{Color, Frame, Gpu, GpuError, GpuTexture, Image, PixelRect, UVec2, wgpu};

use super::{
    mipmaps,
    texels::{MIPMAPS, STREAMING, Texels},
};

/// Where an image is in a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) layer: u32,
    pub(super) origin: UVec2,
}

#[derive(Debug)]
pub(super) struct Texture {
    pub(super) texture: GpuTexture,
    pub(super) view: wgpu::TextureView,
}

impl Texture {
    #[inline(never)]
    pub(super) fn new(gpu: &Gpu, size: UVec2, layers: u32, top_level: u32, texels: Texels) -> Result<Self, GpuError> {
        let copied = if STREAMING { wgpu::TextureUsages::COPY_SRC } else { wgpu::TextureUsages::empty() };
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas"),
            size: extent(size, layers),
            mip_level_count: top_level + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: texels.space.rgba8_format(),
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST | copied,
            view_formats: &[],
        })?;
        let view = gpu.checked(|_| texture.create_view(&Default::default()))?;
        Ok(Self { texture, view })
    }

    /// Uploads `rect` of an image, and the mipmaps of those of its `frames` that it touches.
    pub(super) fn write(
        &self,
        frame: &mut Frame<'_>,
        (image, spot): (&Image, Spot),
        rect: PixelRect,
        frames: &[PixelRect],
        texels: Texels,
    ) {
        let mut upload = |level: u32, rect: PixelRect, colors: &mut [Color]| {
            texels.finish(colors);
            if !colors.is_empty() {
                let corner = Spot { origin: spot.origin + (rect.origin << level), ..spot };
                frame.upload_texels(self.at(corner, level), rect.size, colors);
            }
        };
        upload(0, rect, image.cropped(rect).pixels_mut());
        if MIPMAPS && texels.mipmaps {
            for (mut level, number) in mipmaps::reduce(image, rect, frames, texels).into_iter().zip(1..) {
                upload(number, level.rect, &mut level.colors);
            }
        }
    }

    pub(super) fn at(&self, Spot { layer, origin }: Spot, mip_level: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: origin.x >> mip_level, y: origin.y >> mip_level, z: layer };
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() }
    }
}

pub(super) fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers }
}
