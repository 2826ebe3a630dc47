//! An array as a texture: four words to a texel, row after row. `array_texels.wgsl` reads it.

use std::ops::Range;

use spriggan_engine_core::{
    Capabilities, Counted, Gpu, GpuError,
    wgpu::{self, Extent3d, TexelCopyTextureInfo, TextureUsages},
};

pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
pub(crate) const TEXEL: usize = Capabilities::ARRAY_TEXEL_BYTES as usize;

/// The rows that hold so many bytes. A single row is no longer than it needs to be.
fn extent(bytes: u64, row: u32) -> Extent3d {
    let texels = bytes.div_ceil(TEXEL as u64);
    Extent3d { width: texels.min(row.into()) as u32, height: texels.div_ceil(row.into()) as u32, ..Default::default() }
}

pub(crate) fn create(gpu: &Gpu, size: u64) -> Result<Counted<wgpu::TextureView>, GpuError> {
    GpuError::check_limit("an array size", size, gpu.capabilities().max_array_bytes())?;
    let texture = gpu.create_texture(&wgpu::TextureDescriptor {
        label: Some("array"),
        size: extent(size.max(1), gpu.capabilities().array_row_texels()),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::TEXTURE_BINDING
            | TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    })?;
    gpu.checked(|_| texture.in_place_of_a_buffer(gpu).map(|texture| texture.create_view(&Default::default())))
}

pub(crate) fn size(texture: &wgpu::Texture) -> u64 {
    u64::from(texture.width()) * u64::from(texture.height()) * TEXEL as u64
}

/// A part of `len` bytes, with all of them that share a texel with it.
pub(crate) fn widened(part: Range<usize>, len: usize) -> Range<usize> {
    part.start / TEXEL * TEXEL..part.end.next_multiple_of(TEXEL).min(len)
}

/// The rectangles that `bytes` fill from `offset`: the end of a row, whole rows, and the start of one.
pub(crate) fn blocks<'a>(
    texture: &'a wgpu::Texture,
    offset: u64,
    mut bytes: &'a [u8],
) -> impl Iterator<Item = (TexelCopyTextureInfo<'a>, Extent3d, &'a [u8])> {
    let (mut next, row) = ((offset / TEXEL as u64) as u32, texture.width());
    std::iter::from_fn(move || {
        let (left, origin) =
            (bytes.len().div_ceil(TEXEL) as u32, wgpu::Origin3d { x: next % row, y: next / row, z: 0 });
        let (width, height) = match left {
            0 => return None,
            _ if origin.x == 0 && left >= row => (row, left / row),
            _ => (left.min(row - origin.x), 1),
        };
        next += width * height;
        let block = bytes.split_off(..bytes.len().min((width * height) as usize * TEXEL))?;
        Some((
            TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            Extent3d { width, height, ..Default::default() },
            block,
        ))
    })
}

pub(crate) fn write(queue: &wgpu::Queue, texture: &wgpu::Texture, offset: u64, bytes: &[u8]) {
    for (place, size, bytes) in blocks(texture, offset, bytes) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.width * TEXEL as u32), ..Default::default() };
        queue.write_texture(place, bytes, layout, size);
    }
}

pub(crate) fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture, bytes: u64) {
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), extent(bytes, from.width()));
}
