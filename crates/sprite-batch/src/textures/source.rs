//! One key's image, and the pictures that are parts of it.

use std::{collections::BTreeMap, sync::Arc};

use spriggan_engine_core::UVec2;
use spriggan_sprite_atlas::{AtlasError, AtlasFrame, Page};

use super::{
    atlas_pool::{Allocation, AtlasPool},
    load::Ticket,
    regions::{Regions, Shown},
};
use crate::{TextureError, TextureState};

/// All of a frame that decides how it is drawn, with floats as their bits.
type Shape = Option<([[u32; 2]; 5], u8)>;

fn shape_of(frame: Option<AtlasFrame>) -> Shape {
    let AtlasFrame { rect, turn, source_size, offset, pivot, .. } = frame?;
    let [offset, pivot] = [offset, pivot].map(|point| point.to_array().map(f32::to_bits));
    Some(([rect.origin.into(), rect.size.into(), source_size.into(), offset, pivot], turn as u8))
}

#[derive(Debug)]
struct Part {
    region: u32,
    frame: Option<AtlasFrame>,
    /// The program has its id, so it must outlive any disuse.
    is_held: bool,
    error: Option<TextureError>,
}

impl Part {
    fn show(&mut self, image: Option<Allocation>, pool: &mut AtlasPool, regions: &mut Regions) {
        self.release(pool, regions);
        let white = Shown::white(self.frame.as_ref());
        let shown = image.map_or(Ok(white), |image| pool.add_frame(image, self.frame));
        regions.show(self.region, *shown.as_ref().unwrap_or(&white));
        self.error = shown.err().map(TextureError::from);
    }

    fn release(&self, pool: &mut AtlasPool, regions: &Regions) {
        let shown = regions.get(self.region).shown;
        shown.atlas_index.into_iter().for_each(|atlas_index| pool.release(atlas_index, shown.frame_index));
    }
}

#[derive(Debug)]
pub(super) struct Source {
    pub(super) key: Arc<str>,
    /// Of the latest load. It is kept afterwards, for news of a changed file.
    pub(super) ticket: Option<Ticket>,
    pub(super) is_loading: bool,
    /// The latest load is of a file that has changed, and may be only half written.
    pub(super) keeps_last_good: bool,
    pub(super) error: Option<TextureError>,
    pub(super) image: Option<Allocation>,
    rank: u32,
    parts: BTreeMap<Shape, Part>,
}

impl Source {
    pub(super) fn new(key: Arc<str>, rank: u32) -> Self {
        Self {
            key,
            ticket: None,
            is_loading: false,
            keeps_last_good: false,
            error: None,
            image: None,
            rank,
            parts: BTreeMap::new(),
        }
    }

    pub(super) fn size(&self) -> Option<UVec2> {
        self.image.map(|image| image.whole.rect.size)
    }

    pub(super) fn state(&self) -> TextureState<'_> {
        match (&self.error, self.size()) {
            (Some(error), _) => TextureState::Failed(error),
            (None, Some(size)) if !self.is_loading => TextureState::Ready(size),
            _ => TextureState::Loading,
        }
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &TextureError> {
        self.error.iter().chain(self.parts.values().filter_map(|part| part.error.as_ref()))
    }

    /// The number of the region that shows `frame`.
    pub(super) fn region(
        &mut self,
        frame: Option<AtlasFrame>,
        is_held: bool,
        pool: &mut AtlasPool,
        regions: &mut Regions,
    ) -> Result<u32, AtlasError> {
        if let Some(part) = self.parts.get_mut(&shape_of(frame)) {
            part.is_held |= is_held;
            return Ok(part.region);
        }
        let mut part = Part { region: regions.add(self.rank, Shown::white(None))?, frame, is_held, error: None };
        part.show(self.image, pool, regions);
        Ok(self.parts.entry(shape_of(frame)).or_insert(part).region)
    }

    /// Takes a new image. If that fails, the old one stays.
    pub(super) fn admit(&mut self, page: Page, pool: &mut AtlasPool, regions: &mut Regions) -> Result<(), AtlasError> {
        if !self.image.is_some_and(|old| pool.refill(old, &page)) {
            self.show(Some(pool.allocate(page)?), pool, regions);
        }
        self.error = None;
        Ok(())
    }

    /// Takes its render texture again if that has another size. Returns whether it still has a texture.
    pub(super) fn follow_size(&mut self, pool: &mut AtlasPool, regions: &mut Regions) -> bool {
        let page = self.image.and_then(|image| pool.get(image.atlas_index).atlas.contents().pages().first().cloned());
        let Some(page) = page.filter(Page::is_texture) else { return false };
        if Some(page.size()) != self.size() {
            self.error = self.admit(page, pool, regions).err().map(TextureError::from);
        }
        true
    }

    pub(super) fn show(&mut self, image: Option<Allocation>, pool: &mut AtlasPool, regions: &mut Regions) {
        self.parts.values_mut().for_each(|part| part.show(image, pool, regions));
        if let Some(old) = std::mem::replace(&mut self.image, image) {
            pool.free(old);
        }
    }

    /// Forgets the parts that nothing has asked for in `rounds`, so that a source rectangle can move for ever.
    pub(super) fn sweep(&mut self, rounds: u32, pool: &mut AtlasPool, regions: &mut Regions) {
        self.parts.retain(|_, part| {
            let is_kept = part.is_held || regions.round.wrapping_sub(regions.get(part.region).last_used) < rounds;
            if !is_kept {
                part.release(pool, regions);
                regions.remove(part.region);
            }
            is_kept
        });
    }

    pub(super) fn remove(mut self, pool: &mut AtlasPool, regions: &mut Regions) {
        self.show(None, pool, regions);
        self.parts.values().for_each(|part| regions.remove(part.region));
    }
}
