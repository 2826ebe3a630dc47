//! The atlases that images live in. Small ones share one, and so share draws.

use std::sync::Arc;

use spriggan_engine_core::{Image, PixelRect, UVec2};
use spriggan_sprite_atlas::{Atlas, AtlasError, AtlasFrame, FrameId, PackOptions, Packer, Page, Sampling};

pub(super) const LARGEST_SHARED: u32 = 256;
const SHARED: u32 = 0;

#[derive(Debug)]
pub(crate) struct Home {
    pub(crate) atlas: Atlas,
    /// The atlas's, as of the last update.
    pub(crate) sampling: Sampling,
    /// Views hold this weakly, and let go of the atlas when it is gone.
    pub(crate) lease: Arc<()>,
    /// An atlas never forgets a frame, so those that are done with are cut again.
    spare_frames: Vec<FrameId>,
}

impl Home {
    fn new(atlas: Atlas) -> Self {
        Self { sampling: atlas.sampling(), atlas, lease: Arc::default(), spare_frames: Vec::new() }
    }
}

/// Where one image is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Residence {
    pub(super) home: u32,
    pub(super) whole: AtlasFrame,
    /// The packer's name for it, if it is on a shared page.
    cell: Option<FrameId>,
}

#[derive(Debug)]
pub(super) struct Homes {
    shared: Home,
    /// The home numbered one is the first.
    others: Vec<Option<Home>>,
    packer: Packer,
    spare_cells: Vec<FrameId>,
    cells_in_use: usize,
}

impl Homes {
    pub(super) fn new(sampling: Sampling) -> Self {
        let shared = Home::new(Atlas::with_sampling(sampling));
        // Untrimmed, since frames are cut by the image's own pixels, and extruded to stand in for a clamped edge.
        let packer = Packer::with_options(&shared.atlas, PackOptions::default().trim(false).extrude(1).padding(0));
        Self { shared, others: Vec::new(), packer, spare_cells: Vec::new(), cells_in_use: 0 }
    }

    /// The shared one stands in for any that there is not.
    pub(super) fn get(&self, home: u32) -> &Home {
        self.others.get(home.wrapping_sub(1) as usize).and_then(Option::as_ref).unwrap_or(&self.shared)
    }

    fn get_mut(&mut self, home: u32) -> &mut Home {
        self.others.get_mut(home.wrapping_sub(1) as usize).and_then(Option::as_mut).unwrap_or(&mut self.shared)
    }

    pub(super) fn sampling(&self) -> Sampling {
        self.shared.sampling
    }

    pub(super) fn set_sampling(&mut self, home: u32, sampling: Sampling) {
        self.get_mut(home).sampling = sampling;
    }

    pub(super) fn set_shared_sampling(&mut self, sampling: Sampling) {
        self.set_sampling(SHARED, sampling);
    }

    pub(super) fn add(&mut self, atlas: Atlas) -> u32 {
        let vacant = self.others.iter().position(Option::is_none).unwrap_or_else(|| {
            self.others.push(None);
            self.others.len() - 1
        });
        self.others[vacant] = Some(Home::new(atlas));
        vacant as u32 + 1
    }

    pub(super) fn remove(&mut self, home: u32) {
        self.others[home as usize - 1] = None;
    }

    pub(super) fn admit(&mut self, page: Page) -> Result<Residence, AtlasError> {
        let size = page.size();
        let is_small = size.min_element() > 0 && size.max_element() <= LARGEST_SHARED;
        let Some(image) = page.image().filter(|_| is_small) else {
            let atlas = Atlas::with_sampling(self.sampling());
            let whole = atlas.frame(atlas.add_image(page)?)?;
            return Ok(Residence { home: self.add(atlas), whole, cell: None });
        };
        let cell = match self.spare_cells.pop() {
            Some(cell) => self.packer.replace(cell, image).map(|()| cell)?,
            None => self.packer.add(image)?,
        };
        self.cells_in_use += 1;
        Ok(Residence { home: SHARED, whole: self.shared.atlas.frame(cell)?, cell: Some(cell) })
    }

    /// Puts new pixels where the old ones are, if they have an atlas to themselves and are as large. A video then
    /// makes no new texture for each of its frames.
    pub(super) fn refill(&mut self, old: Residence, page: &Page) -> bool {
        let atlas = &self.get(old.home).atlas;
        let holds_pixels = || atlas.contents().pages().iter().chain([page]).all(|page| page.image().is_some());
        old.cell.is_none() && holds_pixels() && atlas.replace_page(0, page.clone()).is_ok()
    }

    /// Its frames must have been released.
    pub(super) fn evict(&mut self, residence: Residence) {
        let Some(cell) = residence.cell else { return self.remove(residence.home) };
        self.cells_in_use -= 1;
        if self.cells_in_use == 0 {
            // Pages cannot be taken out of an atlas, so their memory comes back only with a new one.
            *self = Self { others: std::mem::take(&mut self.others), ..Self::new(self.sampling()) };
        } else if self.packer.replace(cell, &Image::default()).is_ok() {
            self.spare_cells.push(cell);
        }
    }

    /// Cuts `part` of an image, or all of it.
    pub(super) fn cut(
        &mut self,
        from: Residence,
        part: Option<AtlasFrame>,
    ) -> Result<(FrameId, AtlasFrame), AtlasError> {
        let whole = from.whole;
        let mut frame = part.unwrap_or(PixelRect::new(UVec2::ZERO, whole.rect.size).into()).page(whole.page);
        frame.validate(whole.rect.size)?;
        frame.rect.origin += whole.rect.origin;
        let home = self.get_mut(from.home);
        match home.spare_frames.pop() {
            Some(spare) => home.atlas.replace_frame(spare, frame).map(|()| (spare, frame)),
            None => Ok((home.atlas.add_frame(frame)?, frame)),
        }
    }

    pub(super) fn release(&mut self, home: u32, frame_index: u32) {
        let home = self.get_mut(home);
        home.spare_frames.push(home.atlas.frame_at(frame_index));
    }
}
