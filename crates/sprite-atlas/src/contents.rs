use std::ops::Range;

use crate::{Atlas, AtlasError, AtlasFrame, Page, Sampling};

/// An atlas at one moment. Holding it takes no lock, and later changes do not show in it.
#[derive(Clone, Debug)]
pub struct AtlasContents {
    pub(crate) pages: Vec<Page>,
    pub(crate) frames: Vec<AtlasFrame>,
    pub(crate) sampling: Sampling,
    pub(crate) revision: u64,
}

impl AtlasContents {
    /// Every page, in the order they were added.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Every frame, by [`FrameId::index`](crate::FrameId::index). The built-in ones come first, and have no page.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// How sprites read the atlas, unless their layer says otherwise.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// A number that changes whenever the atlas may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes frames that have been checked against `pages`, and returns their indices.
    pub(crate) fn append(&mut self, pages: Vec<Page>, frames: &[AtlasFrame]) -> Result<Range<u32>, AtlasError> {
        check_frame_count((self.frames.len() + frames.len()) as u64)?;
        if let Some(empty) = pages.iter().find(|page| page.size().min_element() == 0) {
            return Err(AtlasError::EmptyPage(empty.size()));
        }
        if self.pages.len() + pages.len() > 1 && self.pages.first().into_iter().chain(&pages).any(Page::is_texture) {
            return Err(AtlasError::TextureNotAlone);
        }
        let (first_page, first_frame) = (self.pages.len(), self.frames.len() as u32);
        self.pages.extend(pages);
        self.frames.extend(frames.iter().map(|frame| frame.page(first_page + frame.page)));
        Ok(first_frame..self.frames.len() as u32)
    }
}

pub(crate) fn page_of(pages: &[Page], page: usize) -> Result<&Page, AtlasError> {
    pages.get(page).ok_or(AtlasError::UnknownPage { page, count: pages.len() })
}

pub(crate) fn check_frame_count(count: u64) -> Result<(), AtlasError> {
    if count > u64::from(Atlas::MAX_FRAMES) { Err(AtlasError::TooManyFrames(count)) } else { Ok(()) }
}
