//! Packs loose pictures onto shared pages while the program runs.

mod cell;
mod options;

use std::{collections::HashMap, fmt, sync::Arc};

use etagere::{AllocId, AtlasAllocator, size2};
use spriggan_engine_core::{Color, Image, PixelRect, UVec2};

use self::cell::Cell;
pub use self::options::PackOptions;
use crate::{Atlas, AtlasContents, AtlasError, AtlasFrame, FrameId, Page, PageSource, contents::check_frame_count};

/// Puts pictures on pages of its own in an atlas, and replaces and removes them later. When its pages are full it starts
/// another. Only what changes is uploaded, frames never move, and a call that fails changes nothing.
///
/// ```
/// # use spriggan_engine_core::{Color, Image};
/// # use spriggan_sprite_atlas::{Atlas, Packer};
/// let atlas = Atlas::new();
/// let mut packer = Packer::new(&atlas);
/// let avatar = packer.add(&Image::from_fn([64, 64], |_, _| Color::BLACK)?)?;
/// packer.replace(avatar, &Image::from_fn([80, 80], |_, _| Color::WHITE)?)?;
/// assert_eq!(atlas.frame(avatar)?.source_size, [80, 80].into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Packer {
    atlas: Atlas,
    options: PackOptions,
    /// Each has its number in the atlas, and the last size that it had no room for.
    pages: Vec<(usize, AtlasAllocator, UVec2)>,
    /// A picture with nothing in it has no spot.
    frames: HashMap<FrameId, Option<Spot>>,
}

#[derive(Clone, Copy)]
struct Spot {
    /// Among the packer's own.
    page: usize,
    id: AllocId,
    rect: PixelRect,
}

impl Packer {
    /// A packer with the default options. It adds no page until it needs one.
    pub fn new(atlas: &Atlas) -> Self {
        Self::with_options(atlas, PackOptions::default())
    }

    /// A packer with these options.
    pub fn with_options(atlas: &Atlas, options: PackOptions) -> Self {
        Self { atlas: atlas.clone(), options, pages: Vec::new(), frames: HashMap::new() }
    }

    /// Packs a picture.
    pub fn add(&mut self, image: &Image) -> Result<FrameId, AtlasError> {
        Ok(self.add_all([image])?[0])
    }

    /// Packs many pictures, all or none, and more tightly than one by one. Their frames come back in the same order.
    pub fn add_all<'a>(&mut self, images: impl IntoIterator<Item = &'a Image>) -> Result<Vec<FrameId>, AtlasError> {
        let cells = images.into_iter().map(|image| Cell::of(image, &self.options)).collect::<Result<Vec<_>, _>>()?;
        let mut tallest_first: Vec<_> = (0..cells.len()).collect();
        tallest_first.sort_by_key(|&number| std::cmp::Reverse(cells[number].size().y));
        let atlas = self.atlas.clone();
        atlas.change(|contents| {
            self.check(contents)?;
            let first = contents.frames.len();
            check_frame_count((first + cells.len()) as u64)?;
            contents.frames.extend(cells.iter().map(Cell::empty_frame));
            let id = |number: usize| atlas.frame_at((first + number) as u32);
            for number in tallest_first {
                contents.frames[first + number] = self.place(contents, id(number), &cells[number])?;
            }
            Ok((0..cells.len()).map(id).collect())
        })
    }

    /// Gives one of its frames another picture, of any size. The frame keeps its pivot, and sprites keep their sizes.
    pub fn replace(&mut self, frame: FrameId, image: &Image) -> Result<(), AtlasError> {
        let cell = Cell::of(image, &self.options)?;
        self.atlas.clone().change(|contents| {
            self.vacate(contents, frame)?;
            let placed = self.place(contents, frame, &cell)?;
            contents.edit_frame(frame, |old| placed.pivot(old.pivot));
            Ok(())
        })
    }

    /// Frees a frame's room. Its id stays valid and is never used again, and sprites that have it show nothing.
    pub fn remove(&mut self, frame: FrameId) -> Result<(), AtlasError> {
        self.atlas.clone().change(|contents| {
            self.vacate(contents, frame)?;
            contents.edit_frame(frame, |old| AtlasFrame { rect: PixelRect::default(), ..old });
            Ok(())
        })
    }

    /// Packs pictures once and for all, with no atlas. Each page is cut down to what it holds.
    pub fn pack<'a>(
        images: impl IntoIterator<Item = &'a Image>,
        options: PackOptions,
    ) -> Result<(Vec<Image>, Vec<AtlasFrame>), AtlasError> {
        let mut packer = Self::with_options(&Atlas::new(), options);
        let (ids, contents) = (packer.add_all(images)?, packer.atlas.contents());
        let mut used = vec![UVec2::ONE; contents.pages.len()];
        for spot in packer.frames.values().flatten() {
            used[spot.page] = used[spot.page].max(spot.rect.end() - options.padding);
        }
        let cut = |(page, used): (&Page, UVec2)| Some(page.image()?.cropped(PixelRect::new(UVec2::ZERO, used)));
        let pages = contents.pages.iter().zip(used).filter_map(cut).collect();
        Ok((pages, ids.into_iter().map(|id| contents.frames[id.index as usize]).collect()))
    }

    /// After this, and once the pictures are known to fit a page, nothing can fail.
    fn check(&self, contents: &AtlasContents) -> Result<(), AtlasError> {
        if contents.pages.first().is_some_and(Page::is_texture) {
            Err(AtlasError::TextureNotAlone)
        } else if self.pages.iter().any(|&(page, ..)| contents.pages[page].image().is_none()) {
            Err(AtlasError::NoPixels)
        } else {
            Ok(())
        }
    }

    fn vacate(&mut self, contents: &mut AtlasContents, frame: FrameId) -> Result<(), AtlasError> {
        self.check(contents)?;
        if let Some(spot) = self.frames.remove(&frame).ok_or(AtlasError::NotPacked)? {
            self.pages[spot.page].1.deallocate(spot.id);
            self.pages[spot.page].2 = UVec2::MAX;
            self.paint(contents, spot, |_| Color::TRANSPARENT);
        }
        Ok(())
    }

    fn place(&mut self, contents: &mut AtlasContents, id: FrameId, cell: &Cell<'_>) -> Result<AtlasFrame, AtlasError> {
        let spot = if cell.is_empty() { None } else { Some(self.allocate(contents, cell.size())?) };
        self.frames.insert(id, spot);
        // Even a frame with no pixels names a page, and a sheet needs that to exist.
        if self.pages.is_empty() {
            self.add_page(contents)?;
        }
        let Some(spot) = spot else { return Ok(cell.empty_frame().page(self.pages[0].0)) };
        self.paint(contents, spot, |at| cell.pixel(at));
        Ok(cell.frame_at(spot.rect.origin).page(self.pages[spot.page].0))
    }

    fn allocate(&mut self, contents: &mut AtlasContents, size: UVec2) -> Result<Spot, AtlasError> {
        let try_page = |pages: &mut [(usize, AtlasAllocator, UVec2)], page: usize| {
            let (_, allocator, refused) = &mut pages[page];
            // A full page is slow to say so.
            if size.cmpge(*refused).all() {
                return None;
            }
            let Some(found) = allocator.allocate(size2(size.x as i32, size.y as i32)) else {
                *refused = size;
                return None;
            };
            let origin = found.rectangle.min.to_array().map(i32::unsigned_abs);
            Some(Spot { page, id: found.id, rect: PixelRect::new(origin, size) })
        };
        let count = self.pages.len();
        if let Some(spot) = (0..count).find_map(|page| try_page(&mut self.pages, page)) {
            return Ok(spot);
        }
        self.add_page(contents)?;
        try_page(&mut self.pages, count).ok_or(AtlasError::TooLargeToPack { size, page_size: self.options.page_size })
    }

    fn add_page(&mut self, contents: &mut AtlasContents) -> Result<(), AtlasError> {
        let size = self.options.page_size;
        let blank = Image::from_rgba(size, vec![0; size.element_product() as usize * 4]).unwrap_or_default();
        contents.append(vec![blank.into()], &[])?;
        // The padding of the last in a row may hang over the edge.
        let room = size + self.options.padding;
        self.pages.push((
            contents.pages.len() - 1,
            AtlasAllocator::new(size2(room.x as i32, room.y as i32)),
            UVec2::MAX,
        ));
        Ok(())
    }

    fn paint(&self, contents: &mut AtlasContents, spot: Spot, color_at: impl Fn(UVec2) -> Color) {
        let page = &mut contents.pages[self.pages[spot.page].0];
        let (width, rect) = (page.size().x, spot.rect.intersection(PixelRect::new(UVec2::ZERO, page.size())));
        let PageSource::Image(image) = &mut page.source else { return };
        let pixels = Arc::make_mut(image).pixels_mut();
        for y in 0..rect.size.y {
            let row = &mut pixels[((rect.origin.y + y) * width + rect.origin.x) as usize..];
            row.iter_mut().zip(0..rect.size.x).for_each(|(pixel, x)| *pixel = color_at(UVec2::new(x, y)));
        }
        page.edits.push(rect);
    }
}

impl fmt::Debug for Packer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Packer({} pages, {} frames)", self.pages.len(), self.frames.len())
    }
}
