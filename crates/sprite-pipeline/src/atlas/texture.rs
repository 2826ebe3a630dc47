//! One of the textures that an atlas's images are in: plain 2D with one layer, and an array with more.

use spriggan_engine_core::{Color, Frame, Gpu, GpuError, GpuTexture, Image, PixelRect, UVec2, wgpu};

use super::{
    arrangement::Placement,
    layout::{Layout, Spot},
    mipmaps,
    texels::{MIPMAPS, STREAMING, Texels},
};

#[derive(Debug)]
pub(super) struct Texture {
    texture: GpuTexture,
    pub(super) view: wgpu::TextureView,
}

impl Texture {
    #[inline(never)]
    pub(super) fn new(gpu: &Gpu, layout: &Layout, texels: Texels) -> Result<Self, GpuError> {
        let copied = if STREAMING { wgpu::TextureUsages::COPY_SRC } else { wgpu::TextureUsages::empty() };
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas"),
            size: extent(layout.size, layout.layers()),
            mip_level_count: layout.top_level + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: texels.space.rgba8_format(),
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST | copied,
            view_formats: &[],
        })?;
        let view = gpu.checked(|_| texture.create_view(&Default::default()))?;
        Ok(Self { texture, view })
    }

    /// One clear texel, to bind in place of a texture that cannot be.
    pub(super) fn clear(gpu: &Gpu) -> Result<Self, GpuError> {
        Self::new(gpu, &Layout::filled(&[], UVec2::ONE).0, Texels::AS_GIVEN)
    }

    /// Uploads `rect` of an image, and the mipmaps of those of its `frames` that it touches.
    pub(super) fn write(
        &self,
        frame: &mut Frame<'_>,
        (image, placement): (&Image, Placement),
        rect: PixelRect,
        frames: &[PixelRect],
        texels: Texels,
    ) {
        let mut upload = |level: u32, rect: PixelRect, colors: &mut [Color]| {
            let mut destination = self.at(placement.spot, level);
            destination.origin.x += rect.origin.x;
            destination.origin.y += rect.origin.y;
            texels.finish(colors);
            if !colors.is_empty() {
                frame.upload_texels(destination, rect.size, colors);
            }
        };
        upload(0, rect, image.cropped(rect).pixels_mut());
        if MIPMAPS && texels.mipmaps {
            for (mut level, number) in mipmaps::reduce(image, rect, frames, texels).into_iter().zip(1..) {
                upload(number, level.rect, &mut level.colors);
            }
        }
    }

    /// Copies a picture, with its mipmaps, from another texture.
    pub(super) fn copy_picture(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        to: Placement,
        (old, from): (&Self, Placement),
    ) {
        let size = from.footprint.size.min(to.footprint.size);
        for level in 0..=from.footprint.top_level {
            encoder.copy_texture_to_texture(
                old.at(from.spot, level),
                self.at(to.spot, level),
                extent(size >> level, 1),
            );
        }
    }

    /// Copies all of a texture that is less tall.
    pub(super) fn copy_whole(&self, encoder: &mut wgpu::CommandEncoder, old: &Self) {
        let (size, corner) = (UVec2::new(old.texture.width(), old.texture.height()), Spot::default());
        let layers = old.texture.depth_or_array_layers().min(self.texture.depth_or_array_layers());
        for level in 0..old.texture.mip_level_count() {
            encoder.copy_texture_to_texture(
                old.at(corner, level),
                self.at(corner, level),
                extent(size >> level, layers),
            );
        }
    }

    fn at(&self, Spot { layer, origin }: Spot, mip_level: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: origin.x >> mip_level, y: origin.y >> mip_level, z: layer };
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() }
    }
}

fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers }
}
