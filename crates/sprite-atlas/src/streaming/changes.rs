//! Each change takes what has been checked, and fills the places that removals have left.

use std::sync::Arc;

use spriggan_engine_core::PixelRect;
#[cfg(feature = "pack")]
use spriggan_engine_core::{Image, UVec2};

use super::ledger::{PageEntry, push_pruning};
use crate::{
    AtlasContents, AtlasError, AtlasFrame, Clip, ClipId, Edits, FrameId, Page, PagePicture,
    contents::check_frame_count,
    id::{MAX_TEXTURES, NO_SERIAL},
};

/// For the copies on GPUs.
#[doc(hidden)]
impl AtlasContents {
    pub fn pictures(&self) -> &[PagePicture] {
        &self.ledger.pictures
    }

    /// The numbers of the pictures that have changed, apart from those that have been added at the end.
    pub fn picture_edits(&self) -> &Edits<u32> {
        &self.ledger.picture_edits
    }

    /// The rectangle of every frame of a picture.
    pub fn frames_of(&self, picture: usize) -> Vec<PixelRect> {
        self.frames_on(&self.ledger.pictures[picture].pages).map(|(_, frame)| frame.rect).collect()
    }
}

impl AtlasContents {
    /// The frames that have pixels on these pages, with their indices. One may come twice.
    pub(super) fn frames_on(&self, pages: &[usize]) -> impl Iterator<Item = (u32, AtlasFrame)> {
        pages.iter().flat_map(move |&page| {
            let listed = self.ledger.pages[page].frames.iter().map(|&index| (index, self.frames[index as usize]));
            listed.filter(move |(_, frame)| frame.page == page && !frame.rect.is_empty())
        })
    }

    /// Adds pages, and frames that number them as they are given. Returns the frames' indices.
    pub(crate) fn append(
        &mut self,
        bundle: u32,
        pages: Vec<Page>,
        frames: &[AtlasFrame],
    ) -> Result<Arc<[u32]>, AtlasError> {
        self.check_room(frames.len())?;
        self.check_pages(&pages, &[])?;
        let pages: Vec<_> = pages.into_iter().map(|page| self.put_page(bundle, page)).collect();
        let known = self.frames.len() as u32;
        let indices: Arc<[_]> =
            frames.iter().map(|frame| self.put_frame(bundle, frame.page(pages[frame.page]))).collect();
        self.log_frames(&indices[..indices.partition_point(|&index| index < known)]);
        for &index in &*indices {
            let frame = self.frames[index as usize];
            let picture = &self.ledger.pictures[self.pages[frame.page].picture()];
            // Another page had the picture first, and may have cut it otherwise.
            if picture.pages.len() > 1 && frame.rect.size != picture.page.size() {
                self.log_cut(frame);
            }
        }
        Ok(indices)
    }

    pub(crate) fn check_room(&self, frames: usize) -> Result<(), AtlasError> {
        check_frame_count((self.frames.len() - self.ledger.free_frames.len()) as u64 + frames as u64)
    }

    /// Whether `pages` can be added, in place of those that are `leaving`.
    pub(crate) fn check_pages(&self, pages: &[Page], leaving: &[usize]) -> Result<(), AtlasError> {
        pages.iter().try_for_each(Page::check)?;
        let staying = self.ledger.textures.iter().filter(|page| !leaving.contains(page)).count();
        let count = staying + pages.iter().filter(|page| page.is_texture()).count();
        if count > MAX_TEXTURES { Err(AtlasError::TooManyTextures) } else { Ok(()) }
    }

    pub(super) fn put_page(&mut self, bundle: u32, page: Page) -> usize {
        let number = self.ledger.free_pages.take(self.pages.len());
        self.ledger.members(bundle).pages.push(number);
        put(&mut self.ledger.pages, number, PageEntry { bundle, frames: Vec::new() });
        self.show_picture(number, page);
        number
    }

    /// Gives a page that has no picture the one that is equal to `page`, or else a new one.
    fn show_picture(&mut self, number: usize, mut page: Page) {
        let ledger = &mut self.ledger;
        page.picture = ledger.find_equal(&page).unwrap_or_else(|hash| {
            let (len, serial) = (ledger.pictures.len(), ledger.next_serial());
            page.picture = ledger.free_pictures.take(len) as u32;
            ledger.pictures_by_hash.extend(hash.map(|hash| (hash, page.picture)));
            put(&mut ledger.pictures, page.picture(), PagePicture { hash, ..PagePicture::new(page.clone(), serial) });
            if page.picture() < len {
                ledger.picture_edits.push(page.picture);
            }
            page.picture
        });
        ledger.textures.extend(page.is_texture().then_some(number));
        let picture = &mut ledger.pictures[page.picture()];
        picture.pages.push(number);
        put(&mut self.pages, number, picture.page.clone());
    }

    /// Takes a page's picture from it. That goes too, unless another page shows it.
    pub(super) fn release_picture(&mut self, page: usize) {
        let (number, ledger) = (self.pages[page].picture(), &mut self.ledger);
        ledger.textures.retain(|&other| other != page);
        let pages = &mut ledger.pictures[number].pages;
        if let Some(place) = pages.iter().rposition(|&other| other == page) {
            pages.swap_remove(place);
        }
        if pages.is_empty() {
            ledger.unlist(number);
            ledger.pictures[number] = PagePicture::new(Page::vacant(), NO_SERIAL);
            ledger.free_pictures.give(number);
            ledger.picture_edits.push(number as u32);
        }
    }

    /// Gives a page other texels, of any size.
    pub(crate) fn set_page(&mut self, number: usize, mut page: Page) {
        let old = &self.pages[number];
        let is_shared = self.ledger.pictures[old.picture()].pages.len() > 1;
        if is_shared || old.size() != page.size() || old.is_texture() || page.is_texture() {
            self.release_picture(number);
            self.show_picture(number, page);
            let moved: Vec<_> = self.frames_on(&[number]).map(|(index, _)| index).collect();
            self.log_frames(&moved);
            self.ledger.upheavals += 1;
            return;
        }
        page.picture = old.picture;
        self.ledger.unlist(page.picture());
        self.ledger.picture_edits.push(page.picture);
        let picture = &mut self.ledger.pictures[page.picture()];
        (picture.extent, picture.edits) = (page.size(), picture.edits.after_one_everywhere());
        picture.page = page.clone();
        self.pages[number] = page;
    }

    pub(crate) fn discard_pixels(&mut self) {
        let pictures = self.ledger.pictures.iter_mut().map(|picture| &mut picture.page);
        self.pages.iter_mut().chain(pictures).for_each(Page::discard);
    }

    /// It is not logged.
    fn put_frame(&mut self, bundle: u32, frame: AtlasFrame) -> u32 {
        let index = self.ledger.free_frames.take(self.frames.len());
        put(&mut self.frames, index, frame);
        self.ledger.frames.resize(self.frames.len(), NO_SERIAL);
        self.ledger.frames[index] = bundle;
        self.ledger.members(bundle).frames.push(index as u32);
        self.ledger.list_on_page(index as u32, &self.frames);
        index as u32
    }

    /// Adds a frame of a page that is there already.
    pub(crate) fn cut_frame(&mut self, bundle: u32, frame: AtlasFrame) -> FrameId {
        let (known, index) = (self.frames.len() as u32, self.put_frame(bundle, frame));
        if index < known {
            self.frame_edits.push(index..index + 1);
        }
        self.log_cut(frame);
        self.frame_at(index)
    }

    pub(crate) fn log_cut(&mut self, frame: AtlasFrame) {
        if let Some(page) = self.pages.get(frame.page).filter(|_| !frame.rect.is_empty()) {
            let picture = &mut self.ledger.pictures[page.picture()];
            picture.reach(frame.rect);
            picture.cuts.push(frame.rect);
            self.ledger.picture_edits.push(page.picture);
        }
    }

    /// Logs a change to these frames, in runs.
    pub(super) fn log_frames(&mut self, indices: &[u32]) {
        for run in indices.chunk_by(|a, b| a + 1 == *b) {
            self.frame_edits.push(run[0]..run[0] + run.len() as u32);
        }
    }

    pub(crate) fn push_clip(&mut self, clip: Clip) -> ClipId {
        let clips = &mut Arc::make_mut(&mut self.motion).clips;
        let (index, serial) = (self.ledger.free_clips.take(clips.len()), self.ledger.next_serial());
        let id = ClipId { atlas: self.id, index: index as u32, serial };
        put(clips, index, (clip, serial));
        for &(frame, _) in clips[index].0.frames.iter().filter(|(frame, _)| frame.atlas.is_some()) {
            let listed = &mut self.ledger.members(frame.bundle).clips;
            if listed.last() != Some(&id) {
                push_pruning(listed, id, |listed| listed.retain(|id| clips[id.index as usize].1 == id.serial));
            }
        }
        id
    }

    /// Adds a clear page to paint on, and returns its number. A packer's first takes room on the GPU only as it fills.
    #[cfg(feature = "pack")]
    pub(crate) fn add_canvas(&mut self, bundle: u32, blank: Image, is_first: bool) -> usize {
        const FIRST_EXTENT: UVec2 = UVec2::splat(64);

        // It is given its pixels afterwards, so that it shares them with no other clear page.
        let (size, number) =
            (blank.size(), self.put_page(bundle, Page::new(blank.size(), crate::PageSource::Discarded)));
        let page = &mut self.pages[number];
        page.source = Page::from(blank).source;
        let picture = &mut self.ledger.pictures[page.picture()];
        (picture.page, picture.began_blank) = (page.clone(), true);
        picture.extent = if is_first { size.min(FIRST_EXTENT) } else { size };
        number
    }

    /// Lets `paint` change a part of a page that no other shares.
    #[cfg(feature = "pack")]
    pub(crate) fn paint(&mut self, page: usize, rect: PixelRect, paint: impl FnOnce(&mut Page)) {
        let page = &mut self.pages[page];
        let picture = &mut self.ledger.pictures[page.picture()];
        // With only one claim on the pixels, they are painted in place.
        picture.page = Page::vacant();
        paint(page);
        picture.page = page.clone();
        picture.reach(rect);
        picture.edits.push(rect);
        self.ledger.picture_edits.push(page.picture);
    }
}

/// Takes a place in the list, or the one after its last.
fn put<T>(list: &mut Vec<T>, place: usize, value: T) {
    match list.get_mut(place) {
        Some(old) => *old = value,
        None => list.push(value),
    }
}
