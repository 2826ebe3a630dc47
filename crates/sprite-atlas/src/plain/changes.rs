//! Each change takes what has been checked, and adds at the end.

use std::{ops::Range, sync::Arc};

#[cfg(feature = "pack")]
use spriggan_engine_core::{Image, PixelRect};

use crate::{
    AtlasContents, AtlasError, AtlasFrame, Clip, ClipId, FrameId, Page, contents::check_frame_count, id::Serial,
};

impl AtlasContents {
    /// Adds pages, and frames that number them as they are given. Returns the frames' indices.
    pub(crate) fn append(
        &mut self,
        _: Serial,
        pages: Vec<Page>,
        frames: &[AtlasFrame],
    ) -> Result<Range<u32>, AtlasError> {
        self.check_room(frames.len())?;
        self.check_pages(&pages, &[])?;
        let (first_page, first_frame) = (self.pages.len(), self.frames.len() as u32);
        self.pages.extend(pages);
        self.frames.extend(frames.iter().map(|frame| frame.page(first_page + frame.page)));
        Ok(first_frame..self.frames.len() as u32)
    }

    pub(crate) fn check_room(&self, frames: usize) -> Result<(), AtlasError> {
        check_frame_count((self.frames.len() + frames) as u64)
    }

    /// Whether `pages` can be added, in place of those that are `leaving`.
    pub(crate) fn check_pages(&self, pages: &[Page], leaving: &[usize]) -> Result<(), AtlasError> {
        pages.iter().try_for_each(Page::check)?;
        let is_crowded = self.pages.len() - leaving.len() + pages.len() > 1
            && self.pages.first().into_iter().chain(pages).any(Page::is_texture);
        if is_crowded { Err(AtlasError::TextureNotAlone) } else { Ok(()) }
    }

    /// Gives a page other texels of the same size.
    pub(crate) fn set_page(&mut self, number: usize, mut page: Page) {
        page.edits = self.pages[number].edits.after_one_everywhere();
        self.pages[number] = page;
    }

    pub(crate) fn discard_pixels(&mut self) {
        self.pages.iter_mut().for_each(Page::discard);
    }

    /// Adds a frame of a page that is there already.
    pub(crate) fn cut_frame(&mut self, _: Serial, frame: AtlasFrame) -> FrameId {
        self.frames.push(frame);
        self.frame_at(self.frames.len() as u32 - 1)
    }

    pub(crate) fn push_clip(&mut self, clip: Clip) -> ClipId {
        let clips = &mut Arc::make_mut(&mut self.motion).clips;
        clips.push((clip, []));
        ClipId { atlas: self.id, index: clips.len() as u32 - 1, serial: [] }
    }

    /// Adds a clear page to paint on, and returns its number.
    #[cfg(feature = "pack")]
    pub(crate) fn add_canvas(&mut self, _: Serial, blank: Image, _is_first: bool) -> usize {
        self.pages.push(blank.into());
        self.pages.len() - 1
    }

    /// Lets `paint` change a part of a page.
    #[cfg(feature = "pack")]
    pub(crate) fn paint(&mut self, page: usize, rect: PixelRect, paint: impl FnOnce(&mut Page)) {
        paint(&mut self.pages[page]);
        self.pages[page].edits.push(rect);
    }
}
