//! The atlases that images live in. Small ones share one, and so share draws.

use std::sync::Arc;

use spriggan_engine_core::{Image, PixelRect, UVec2};
use spriggan_sprite_atlas::{Atlas, AtlasError, AtlasFrame, FrameId, PackOptions, Packer, Page, Sampling};

use super::regions::Shown;

pub(super) const LARGEST_SHARED: u32 = 256;
pub(super) const SHARED: u32 = 0;

/// One atlas of the pool.
#[derive(Debug)]
pub(crate) struct PooledAtlas {
    pub(crate) atlas: Atlas,
    /// The atlas's, as of the last update.
    pub(crate) sampling: Sampling,
    /// Views hold this weakly, and let go of the atlas when it is gone.
    pub(crate) lease: Arc<()>,
    /// A frame stays for as long as its page, so those that are done with are used again.
    spare_frames: Vec<FrameId>,
}

impl PooledAtlas {
    fn new(atlas: Atlas) -> Self {
        Self { sampling: atlas.sampling(), atlas, lease: Arc::default(), spare_frames: Vec::new() }
    }
}

/// Where one image is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allocation {
    pub(super) atlas_index: u32,
    pub(super) whole: AtlasFrame,
    /// The packer's name for it, if it is on a shared page.
    cell: Option<FrameId>,
}

#[derive(Debug)]
pub(super) struct AtlasPool {
    shared: PooledAtlas,
    /// The atlas numbered one is the first.
    others: Vec<Option<PooledAtlas>>,
    packer: Packer,
    spare_cells: Vec<FrameId>,
    cells_in_use: usize,
}

impl AtlasPool {
    pub(super) fn new(sampling: Sampling) -> Self {
        let shared = PooledAtlas::new(Atlas::with_sampling(sampling));
        // Untrimmed, since frames are measured in the image's own pixels, and extruded to stand in for a clamped edge.
        let packer = Packer::with_options(&shared.atlas, PackOptions::default().trim(false).extrude(1).padding(0));
        Self { shared, others: Vec::new(), packer, spare_cells: Vec::new(), cells_in_use: 0 }
    }

    /// The shared one stands in for any that there is not.
    pub(super) fn get(&self, atlas_index: u32) -> &PooledAtlas {
        self.others.get(atlas_index.wrapping_sub(1) as usize).and_then(Option::as_ref).unwrap_or(&self.shared)
    }

    fn get_mut(&mut self, atlas_index: u32) -> &mut PooledAtlas {
        self.others.get_mut(atlas_index.wrapping_sub(1) as usize).and_then(Option::as_mut).unwrap_or(&mut self.shared)
    }

    pub(super) fn sampling(&self) -> Sampling {
        self.shared.sampling
    }

    pub(super) fn set_sampling(&mut self, atlas_index: u32, sampling: Sampling) {
        self.get_mut(atlas_index).sampling = sampling;
    }

    pub(super) fn add(&mut self, atlas: Atlas) -> u32 {
        let vacant = self.others.iter().position(Option::is_none).unwrap_or_else(|| {
            self.others.push(None);
            self.others.len() - 1
        });
        self.others[vacant] = Some(PooledAtlas::new(atlas));
        vacant as u32 + 1
    }

    pub(super) fn remove(&mut self, atlas_index: u32) {
        self.others[atlas_index as usize - 1] = None;
    }

    pub(super) fn allocate(&mut self, page: Page) -> Result<Allocation, AtlasError> {
        let size = page.size();
        let is_small = size.min_element() > 0 && size.max_element() <= LARGEST_SHARED;
        let Some(image) = page.image().filter(|_| is_small) else {
            let atlas = Atlas::with_sampling(self.sampling());
            let whole = atlas.frame(atlas.add_image(page)?)?;
            return Ok(Allocation { atlas_index: self.add(atlas), whole, cell: None });
        };
        let cell = match self.spare_cells.pop() {
            Some(cell) => self.packer.replace(cell, image).map(|()| cell)?,
            None => self.packer.add(image)?,
        };
        self.cells_in_use += 1;
        Ok(Allocation { atlas_index: SHARED, whole: self.shared.atlas.frame(cell)?, cell: Some(cell) })
    }

    /// Puts new pixels where the old ones are, if they have an atlas to themselves and are as large. A video then
    /// makes no new texture for each of its frames.
    pub(super) fn refill(&mut self, old: Allocation, page: &Page) -> bool {
        let atlas = &self.get(old.atlas_index).atlas;
        let holds_pixels = || atlas.contents().pages().iter().chain([page]).all(|page| page.image().is_some());
        old.cell.is_none() && holds_pixels() && atlas.replace_page(0, page.clone()).is_ok()
    }

    /// Its frames must have been released.
    pub(super) fn free(&mut self, allocation: Allocation) {
        let Some(cell) = allocation.cell else { return self.remove(allocation.atlas_index) };
        self.cells_in_use -= 1;
        if self.cells_in_use == 0 {
            // A packer keeps its pages, so their memory comes back only with a new one.
            *self = Self { others: std::mem::take(&mut self.others), ..Self::new(self.sampling()) };
        } else if self.packer.replace(cell, &Image::default()).is_ok() {
            self.spare_cells.push(cell);
        }
    }

    /// Makes a frame of `part` of an image, or all of it.
    pub(super) fn add_frame(&mut self, from: Allocation, part: Option<AtlasFrame>) -> Result<Shown, AtlasError> {
        let whole = from.whole;
        let mut frame = part.unwrap_or(PixelRect::new(UVec2::ZERO, whole.rect.size).into()).page(whole.page);
        frame.validate(whole.rect.size)?;
        frame.rect.origin += whole.rect.origin;
        let entry = self.get_mut(from.atlas_index);
        let id = match entry.spare_frames.pop() {
            Some(spare) => entry.atlas.replace_frame(spare, frame).map(|()| spare)?,
            None => entry.atlas.add_frame(frame)?,
        };
        Ok(Shown::of(from.atlas_index, id.index(), &frame))
    }

    pub(super) fn release(&mut self, atlas_index: u32, frame_index: u32) {
        let entry = self.get_mut(atlas_index);
        entry.spare_frames.push(entry.atlas.frame_at(frame_index));
    }
}
