use spriggan_engine_core::{Frame, Gpu, GpuError, GpuTexture, Image, PixelRect, UVec2, wgpu};
use spriggan_sprite_atlas::{AtlasError, Page};

use super::{
    Texels,
    layout::{Footprint, Layout, Placement},
};
use crate::DrawError;

/// The texture that holds all the pages of an atlas: plain 2D while they fit in one layer, and an array after that.
#[derive(Debug)]
pub(super) struct PageTexture {
    texture: GpuTexture,
    view: wgpu::TextureView,
    layout: Layout,
    placements: Vec<Placement>,
    /// How many of each page's edits have been written, once it has been.
    written: Vec<Option<u32>>,
}

impl PageTexture {
    /// Uploads what is new or has changed. Returns whether it had to make a new texture, and so move them all.
    #[inline(never)]
    pub(super) fn update(
        held: &mut Option<Self>,
        frame: &mut Frame<'_>,
        pages: &[Page],
        texels: Texels,
    ) -> Result<bool, DrawError> {
        let footprints: Vec<_> = pages
            .iter()
            .map(|page| Footprint { size: page.size(), top_level: texels.top_level(page.size()) })
            .collect();
        let has_room = held.as_mut().is_some_and(|held| held.place_new(&footprints));
        let this = match held {
            Some(held) if has_room => held,
            _ if pages.iter().any(|page| page.image().is_none()) => return Err(AtlasError::NoPixels.into()),
            _ => held.insert(Self::new(frame.gpu(), &footprints, texels)?),
        };
        this.written.resize(pages.len(), None);
        for (index, page) in pages.iter().enumerate() {
            let whole = [PixelRect::new(UVec2::ZERO, page.size())];
            for &rect in this.written[index].and_then(|written| page.edits().since(written)).unwrap_or(&whole) {
                this.write(frame, this.placements[index], page.image().ok_or(AtlasError::NoPixels)?, rect, texels);
            }
            this.written[index] = Some(page.edits().count());
        }
        Ok(!has_room)
    }

    fn new(gpu: &Gpu, pages: &[Footprint], texels: Texels) -> Result<Self, GpuError> {
        let limits = gpu.limits();
        let layout = Layout::holding(pages, limits.max_texture_dimension_2d, limits.max_texture_array_layers);
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas"),
            size: wgpu::Extent3d { width: layout.size.x, height: layout.size.y, depth_or_array_layers: layout.layers },
            mip_level_count: layout.top_level + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: texels.space.rgba8_format(),
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        })?;
        let view = gpu.checked(|_| texture.create_view(&Default::default()))?;
        let mut this = Self { texture, view, layout, placements: Vec::new(), written: Vec::new() };
        this.place_new(pages);
        Ok(this)
    }

    /// Returns whether they all fit.
    fn place_new(&mut self, pages: &[Footprint]) -> bool {
        let new = &pages[self.placements.len()..];
        self.placements.extend(new.iter().map_while(|&page| self.layout.place(page)));
        self.placements.len() == pages.len()
    }

    fn write(&self, frame: &mut Frame<'_>, at: Placement, image: &Image, rect: PixelRect, texels: Texels) {
        // Out to whole texels of the coarsest level.
        let block = 1 << at.top_level;
        let (start, end) = (rect.origin / block * block, (rect.end() + block - 1) / block * block);
        let corner = at.origin + start;
        texels.each_level(
            &image.cropped(PixelRect::new(start, end - start)),
            at.top_level,
            &mut |mip_level, size, colors| {
                let origin = wgpu::Origin3d { x: corner.x >> mip_level, y: corner.y >> mip_level, z: at.layer };
                frame.upload_texels(
                    wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() },
                    size,
                    colors,
                );
            },
        );
    }

    pub(super) fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    pub(super) fn placements(&self) -> &[Placement] {
        &self.placements
    }
}
