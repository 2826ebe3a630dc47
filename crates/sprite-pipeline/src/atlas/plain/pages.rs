use spriggan_engine_core::{Frame, Gpu, GpuError, PixelRect, UVec2};
use spriggan_sprite_atlas::{AtlasContents, AtlasError};

use super::layout::{Footprint, Layout, Placement};
use crate::{
    DrawError,
    atlas::{
        texels::{MIPMAPS, Texels},
        texture::Texture,
    },
};

/// More new frames of a page than this are written as one rectangle.
const FEW_FRAMES: usize = 16;

/// The texture that holds all the pages of an atlas.
#[derive(Debug)]
pub(super) struct PageTexture {
    pub(super) texture: Texture,
    layout: Layout,
    pub(super) placements: Vec<Placement>,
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
                this.texture.write(frame, (image, this.placements[index].spot), rect, frames, texels);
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
                if index >= known
                    || edits.since(edited).is_none_or(|edited| edited.iter().any(|run| run.contains(&(index as u32))))
                {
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
        let texture = Texture::new(gpu, layout.size, layout.layers, layout.top_level, texels)?;
        let mut this = Self { texture, layout, placements: Vec::new(), written: Vec::new(), reduced: (0, 0) };
        this.place_new(pages);
        Ok(this)
    }

    /// Returns whether they all fit.
    fn place_new(&mut self, pages: &[Footprint]) -> bool {
        let new = &pages[self.placements.len()..];
        self.placements.extend(new.iter().map_while(|&page| self.layout.place(page)));
        self.placements.len() == pages.len()
    }
}
