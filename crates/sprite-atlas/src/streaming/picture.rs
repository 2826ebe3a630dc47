use spriggan_engine_core::{PixelRect, UVec2};

use crate::{Edits, Page};

/// The pixels behind one or more equal pages, and what has happened to them: the unit that a GPU copy stores.
#[derive(Clone, Debug)]
pub struct PagePicture {
    /// Its texels. It has no area while its number is unused.
    pub page: Page,
    /// Changes when its number passes to another picture.
    pub serial: u32,
    /// The part of it, from its top left, that needs room on the GPU.
    pub extent: UVec2,
    /// Whether it was clear before its first edit.
    pub began_blank: bool,
    /// The parts that have been painted over. A packer may paint a page full of glyphs in one frame.
    pub edits: Edits<PixelRect, 2048>,
    /// The frames that have been cut from it since it was added, which need mipmaps of their own.
    pub cuts: Edits<PixelRect>,
    /// The pages that show it.
    pub(crate) pages: Vec<usize>,
    /// What equal pages find it by, unless it has been edited.
    pub(crate) hash: Option<u64>,
}

impl PagePicture {
    pub(crate) fn new(page: Page, serial: u32) -> Self {
        Self {
            extent: page.size(),
            page,
            serial,
            began_blank: false,
            edits: Edits::NONE,
            cuts: Edits::NONE,
            pages: Vec::new(),
            hash: None,
        }
    }

    /// Widens its extent to hold `rect`. It doubles, since each step moves the whole atlas.
    pub(crate) fn reach(&mut self, rect: PixelRect) {
        self.extent = self.extent.max(rect.end().map(u32::next_power_of_two)).min(self.page.size());
    }
}
