use spriggan_engine_core::{Color, Frame, Gpu, GpuError, GpuTexture, Image, PixelRect, UVec2, wgpu};
use spriggan_sprite_atlas::{AtlasContents, AtlasError};

use super::{
    layout::{Footprint, Layout, Placement},
    mipmaps,
    texels::{MIPMAPS, Texels},
};
use crate::DrawError;

/// More new frames of a page than this are written as one rectangle.
const FEW_FRAMES: usize = 16;

/// The texture that holds all the pages of an atlas: plain 2D while they fit in one layer, and an array after that.
#[derive(Debug)]
pub(super) struct PageTexture {
    texture: GpuTexture,
    view: wgpu::TextureView,
    layout: Layout,
    placements: Vec<Placement>,
    /// How many of each page's edits have been written, once it has been.
    written: Vec<Option<u32>>,
    /// How many frames have their mipmaps, and how many edits of frames those include.
    reduced: (usize, u32),
}

/// The rectangles of one page's frames, and some that hold those which have no mipmaps yet.
#[derive(Default)]
struct PageFrames {
    frames: Vec<PixelRect>,
    new: Vec<PixelRect>,
}

impl PageTexture {
    /// Uploads what is new or has changed. Returns whether it had to make a new texture, and so move them all.
    #[inline(never)]
    pub(super) fn update(
        held: &mut Option<Self>,
        frame: &mut Frame<'_>,
        contents: &AtlasContents,
        texels: Texels,
    ) -> Result<bool, DrawError> {
        let pages = contents.pages();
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
        let by_page = if MIPMAPS && texels.mipmaps { this.frames_by_page(contents) } else { Vec::new() };
        for (index, page) in pages.iter().enumerate() {
            let (frames, new) = by_page.get(index).map_or((&[][..], &[][..]), |page| (&page.frames, &page.new));
            let whole = [PixelRect::new(UVec2::ZERO, page.size())];
            let changed = this.written[index].and_then(|written| page.edits().since(written)).unwrap_or(&whole);
            let Some(image) = page.image() else {
                if changed.is_empty() {
                    continue;
                }
                return Err(AtlasError::NoPixels.into());
            };
            let is_unwritten = |&&new: &&PixelRect| !changed.iter().any(|&rect| rect.union(new) == rect);
            for &rect in changed.iter().chain(new.iter().filter(is_unwritten)) {
                this.write(frame, index, image, rect, frames, texels);
            }
            this.written[index] = Some(page.edits().count());
        }
        Ok(!has_room)
    }

    fn frames_by_page(&mut self, contents: &AtlasContents) -> Vec<PageFrames> {
        let (mut by_page, edits) = (Vec::new(), contents.frame_edits());
        by_page.resize_with(contents.pages().len(), PageFrames::default);
        let (known, edited) = std::mem::replace(&mut self.reduced, (contents.frames().len(), edits.count()));
        for (index, frame) in contents.frames().iter().enumerate() {
            // One texel has no levels.
            if let Some(page) = by_page.get_mut(frame.page).filter(|_| frame.rect.size.min_element() > 1) {
                page.frames.push(frame.rect);
                if index >= known || edits.since(edited).is_none_or(|edited| edited.contains(&(index as u32))) {
                    match page.new.get_mut(FEW_FRAMES) {
                        Some(rest) => *rest = rest.union(frame.rect),
                        None => page.new.push(frame.rect),
                    }
                }
            }
        }
        by_page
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
        let mut this = Self { texture, view, layout, placements: Vec::new(), written: Vec::new(), reduced: (0, 0) };
        this.place_new(pages);
        Ok(this)
    }

    /// Returns whether they all fit.
    fn place_new(&mut self, pages: &[Footprint]) -> bool {
        let new = &pages[self.placements.len()..];
        self.placements.extend(new.iter().map_while(|&page| self.layout.place(page)));
        self.placements.len() == pages.len()
    }

    fn write(
        &self,
        frame: &mut Frame<'_>,
        page: usize,
        image: &Image,
        rect: PixelRect,
        frames: &[PixelRect],
        texels: Texels,
    ) {
        let mut upload = |mip_level: u32, rect: PixelRect, colors: &mut [Color]| {
            let Placement { layer, origin, .. } = self.placements[page];
            let corner = (origin >> mip_level) + rect.origin;
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: layer };
            texels.finish(colors);
            if !colors.is_empty() {
                frame.upload_texels(
                    wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() },
                    rect.size,
                    colors,
                );
            }
        };
        upload(0, rect, image.cropped(rect).pixels_mut());
        if MIPMAPS && texels.mipmaps {
            for (mut level, number) in mipmaps::reduce(image, rect, frames, texels).into_iter().zip(1..) {
                upload(number, level.rect, &mut level.colors);
            }
        }
    }

    pub(super) fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    pub(super) fn placements(&self) -> &[Placement] {
        &self.placements
    }
}
