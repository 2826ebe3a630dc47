//! One key's image, and the pictures that are cut from it.

use std::{collections::BTreeMap, sync::Arc};

use spriggan_engine_core::UVec2;
use spriggan_sprite_atlas::{AtlasError, AtlasFrame, Page};

use super::{
    cuts::{Cuts, Shown},
    homes::{Homes, Residence},
    load::Ticket,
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
    cut: u32,
    frame: Option<AtlasFrame>,
    /// The program has its id, so it must outlive any disuse.
    is_held: bool,
    error: Option<TextureError>,
}

impl Part {
    fn show(&mut self, image: Option<Residence>, homes: &mut Homes, cuts: &mut Cuts) {
        self.release(homes, cuts);
        let cut = image.map(|image| homes.cut(image, self.frame).map(|(id, frame)| (image.home, id.index(), frame)));
        let cut = cut.transpose().map_err(TextureError::from);
        let shown =
            cut.as_ref().ok().and_then(Option::as_ref).map(|(home, index, frame)| Shown::of(*home, *index, frame));
        cuts.show(self.cut, shown.unwrap_or(Shown::white(self.frame.as_ref())));
        self.error = cut.err();
    }

    fn release(&self, homes: &mut Homes, cuts: &Cuts) {
        let shown = cuts.get(self.cut).shown;
        shown.home.into_iter().for_each(|home| homes.release(home, shown.frame_index));
    }
}

#[derive(Debug)]
pub(super) struct Source {
    pub(super) key: Arc<str>,
    /// Of the latest load. It is kept afterwards, for news of a changed file.
    pub(super) ticket: Option<Ticket>,
    pub(super) is_loading: bool,
    pub(super) error: Option<TextureError>,
    pub(super) image: Option<Residence>,
    rank: u32,
    parts: BTreeMap<Shape, Part>,
}

impl Source {
    pub(super) fn new(key: Arc<str>, rank: u32) -> Self {
        Self { key, ticket: None, is_loading: false, error: None, image: None, rank, parts: BTreeMap::new() }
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

    /// The number of the cut that shows `frame`.
    pub(super) fn cut(
        &mut self,
        frame: Option<AtlasFrame>,
        is_held: bool,
        homes: &mut Homes,
        cuts: &mut Cuts,
    ) -> Result<u32, AtlasError> {
        if let Some(part) = self.parts.get_mut(&shape_of(frame)) {
            part.is_held |= is_held;
            return Ok(part.cut);
        }
        let mut part = Part { cut: cuts.add(self.rank, Shown::white(None))?, frame, is_held, error: None };
        part.show(self.image, homes, cuts);
        Ok(self.parts.entry(shape_of(frame)).or_insert(part).cut)
    }

    /// Takes a new image. If that fails, the old one stays.
    pub(super) fn admit(&mut self, page: Page, homes: &mut Homes, cuts: &mut Cuts) -> Result<(), AtlasError> {
        if !self.image.is_some_and(|old| homes.refill(old, &page)) {
            self.show(Some(homes.admit(page)?), homes, cuts);
        }
        self.error = None;
        Ok(())
    }

    pub(super) fn show(&mut self, image: Option<Residence>, homes: &mut Homes, cuts: &mut Cuts) {
        self.parts.values_mut().for_each(|part| part.show(image, homes, cuts));
        if let Some(old) = std::mem::replace(&mut self.image, image) {
            homes.evict(old);
        }
    }

    /// Forgets the parts that nothing has asked for in `rounds`, so that a source rectangle can move for ever.
    pub(super) fn sweep(&mut self, rounds: u32, homes: &mut Homes, cuts: &mut Cuts) {
        self.parts.retain(|_, part| {
            let is_kept = part.is_held || cuts.round.wrapping_sub(cuts.get(part.cut).last_used) < rounds;
            if !is_kept {
                part.release(homes, cuts);
                cuts.remove(part.cut);
            }
            is_kept
        });
    }

    pub(super) fn remove(mut self, homes: &mut Homes, cuts: &mut Cuts) {
        self.show(None, homes, cuts);
        self.parts.values().for_each(|part| cuts.remove(part.cut));
    }
}
