use std::{ops::Range, sync::Arc};

use spriggan_engine_core::PixelRect;

use crate::{
    AtlasError, AtlasFrame, AtlasId, Clip, ClipId, Clips, DirectionalFrame, Edits, FrameId, Page, PagePicture,
    Sampling,
    id::{MAX_FRAMES, NO_SERIAL, Serial},
};
#[cfg(feature = "streaming")]
use crate::{
    id::MAX_TEXTURES,
    ledger::{Ledger, PageEntry, REMOVED, push_pruning},
};

/// An atlas at one moment. Holding it takes no lock, and later changes do not show in it.
#[derive(Clone, Debug)]
pub struct AtlasContents {
    pub(crate) pages: Vec<Page>,
    pub(crate) frames: Vec<AtlasFrame>,
    pub(crate) pictures: Vec<PagePicture>,
    pub(crate) sampling: Sampling,
    pub(crate) revision: u64,
    pub(crate) id: AtlasId,
    pub(crate) frame_edits: Edits<Range<u32>>,
    pub(crate) picture_edits: Edits<u32>,
    pub(crate) motion: Arc<Motion>,
    #[cfg(feature = "streaming")]
    pub(crate) ledger: Ledger,
}

/// Shared between snapshots, so that adding a frame does not copy every clip.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    pub(crate) clips: Vec<(Clip, Serial)>,
    pub(crate) directional: Vec<DirectionalFrame>,
}

impl AtlasContents {
    pub(crate) fn new(id: AtlasId, sampling: Sampling) -> Self {
        Self {
            pages: Vec::new(),
            frames: AtlasFrame::BUILT_IN.to_vec(),
            pictures: Vec::new(),
            sampling,
            revision: 0,
            id,
            frame_edits: Edits::NONE,
            picture_edits: Edits::NONE,
            motion: Arc::default(),
            #[cfg(feature = "streaming")]
            ledger: Ledger::default(),
        }
    }

    /// Every page, in the order they were added. One that has been removed has no area, until another takes its number.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Whether it has exactly one page, besides any that have been removed.
    pub fn has_one_page(&self) -> bool {
        self.pages.iter().filter(|page| !page.is_vacant()).take(2).count() == 1
    }

    /// Every frame, by [`FrameId::index`]. The built-in ones come first, and have no page. One that has been removed has
    /// no pixels, until another takes its index.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// Every clip.
    pub fn clips(&self) -> Clips<'_> {
        Clips { atlas: self.id, clips: &self.motion.clips }
    }

    /// Every frame that has views, by ascending index.
    pub fn directional_frames(&self) -> &[DirectionalFrame] {
        &self.motion.directional
    }

    /// How sprites read the atlas, unless their layer says otherwise.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// A number that changes whenever the atlas may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

/// For the copies that others keep.
#[doc(hidden)]
impl AtlasContents {
    /// The indices of the frames that have changed, apart from those that have been added at the end.
    pub fn frame_edits(&self) -> &Edits<Range<u32>> {
        &self.frame_edits
    }

    pub fn pictures(&self) -> &[PagePicture] {
        &self.pictures
    }

    /// The numbers of the pictures that have changed, apart from those that have been added at the end.
    pub fn picture_edits(&self) -> &Edits<u32> {
        &self.picture_edits
    }

    /// Changes when frames have been removed or have changed pages, or clips have been rewritten.
    pub fn upheavals(&self) -> u32 {
        cfg_select! { feature = "streaming" => self.ledger.upheavals, _ => 0 }
    }

    /// The rectangle of every frame of a picture.
    pub fn frames_of(&self, picture: usize) -> Vec<PixelRect> {
        let frames = cfg_select! {
            feature = "streaming" => self.pictures[picture]
                .pages
                .iter()
                .flat_map(|&page| &self.ledger.pages[page].frames)
                .map(|&index| &self.frames[index as usize]),
            _ => self.frames.iter(),
        };
        let is_on_it = |frame: &&AtlasFrame| self.pages.get(frame.page).is_some_and(|page| page.picture() == picture);
        frames.filter(is_on_it).map(|frame| frame.rect).collect()
    }

    pub fn frame_at(&self, index: u32) -> FrameId {
        let bundle = cfg_select! {
            feature = "streaming" => self.ledger.frames.get(index as usize).map_or(NO_SERIAL, |serial| serial & !REMOVED),
            _ => NO_SERIAL,
        };
        FrameId { atlas: (index as usize >= AtlasFrame::BUILT_IN.len()).then_some(self.id), index, bundle }
    }

    /// The frame that an id names, unless it is another atlas's or has been removed.
    pub fn frame(&self, id: FrameId) -> Result<&AtlasFrame, AtlasError> {
        let found = self.frames.get(id.index as usize).filter(|_| id.atlas.is_none_or(|atlas| atlas == self.id));
        #[cfg(feature = "streaming")]
        if found.and(id.atlas).is_some() && self.ledger.frames[id.index as usize] != id.bundle {
            return Err(AtlasError::RemovedFrame);
        }
        found.ok_or(AtlasError::ForeignFrame)
    }
}

/// The changes. Each takes what has been checked.
#[cfg_attr(not(feature = "streaming"), allow(unused_variables, reason = "only the ledger knows of bundles"))]
impl AtlasContents {
    /// Adds pages, and frames that number them as they are given. Returns the frames' indices.
    pub(crate) fn append(
        &mut self,
        bundle: Serial,
        pages: Vec<Page>,
        frames: &[AtlasFrame],
    ) -> Result<Vec<u32>, AtlasError> {
        self.check_room(frames.len())?;
        self.check_pages(&pages, &[])?;
        let pages: Vec<_> = pages.into_iter().map(|page| self.put_page(bundle, page)).collect();
        let known = self.frames.len() as u32;
        let indices: Vec<_> =
            frames.iter().map(|frame| self.put_frame(bundle, frame.page(pages[frame.page]))).collect();
        #[cfg(feature = "streaming")]
        {
            self.log_frames(&indices[..indices.partition_point(|&index| index < known)]);
            self.cut_shared(&indices);
        }
        Ok(indices)
    }

    pub(crate) fn check_room(&self, frames: usize) -> Result<(), AtlasError> {
        let free = cfg_select! { feature = "streaming" => self.ledger.free_frames.len(), _ => 0 };
        check_frame_count((self.frames.len() - free) as u64 + frames as u64)
    }

    /// Whether `pages` can be added, in place of those that are `leaving`.
    pub(crate) fn check_pages(&self, pages: &[Page], leaving: &[usize]) -> Result<(), AtlasError> {
        pages.iter().try_for_each(Page::check)?;
        let textures = pages.iter().filter(|page| page.is_texture()).count();
        cfg_select! {
            feature = "streaming" => {
                let staying = self.ledger.textures.iter().filter(|page| !leaving.contains(page)).count();
                if staying + textures > MAX_TEXTURES { Err(AtlasError::TooManyTextures) } else { Ok(()) }
            }
            _ => {
                let has_texture = textures > 0 || self.pages.first().is_some_and(Page::is_texture);
                let is_crowded = has_texture && self.pages.len() - leaving.len() + pages.len() > 1;
                if is_crowded { Err(AtlasError::TextureNotAlone) } else { Ok(()) }
            }
        }
    }

    pub(crate) fn put_page(&mut self, bundle: Serial, page: Page) -> usize {
        let number = cfg_select! { feature = "streaming" => self.ledger.free_pages.take(self.pages.len()), _ => self.pages.len() };
        #[cfg(feature = "streaming")]
        {
            self.ledger.members(bundle).pages.push(number);
            put(&mut self.ledger.pages, number, PageEntry { bundle, frames: Vec::new() });
        }
        self.show_picture(number, page);
        number
    }

    /// Gives a page that has no picture the one that is equal to `page`, or else a new one.
    pub(crate) fn show_picture(&mut self, number: usize, mut page: Page) {
        cfg_select! {
            feature = "streaming" => {
                page.picture = self.ledger.find_equal(&page, &self.pictures).unwrap_or_else(|hash| {
                    let (len, serial) = (self.pictures.len(), self.ledger.next_serial());
                    page.picture = self.ledger.free_pictures.take(len) as u32;
                    self.ledger.pictures_by_hash.extend(hash.map(|hash| (hash, page.picture)));
                    put(&mut self.pictures, page.picture(), PagePicture { hash, ..PagePicture::new(page.clone(), serial) });
                    if page.picture() < len {
                        self.picture_edits.push(page.picture);
                    }
                    page.picture
                });
                let picture = &mut self.pictures[page.picture()];
                picture.pages.push(number);
                self.ledger.textures.extend(page.is_texture().then_some(number));
                put(&mut self.pages, number, picture.page.clone());
            }
            _ => {
                page.picture = number as u32;
                put(&mut self.pictures, number, PagePicture::new(page.clone(), self.revision as u32));
                put(&mut self.pages, number, page);
            }
        }
    }

    /// Takes a page's picture from it. That goes too, unless another page shows it.
    pub(crate) fn release_picture(&mut self, page: usize) {
        let number = self.pages[page].picture();
        self.picture_edits.push(number as u32);
        #[cfg(feature = "streaming")]
        {
            self.ledger.textures.retain(|&other| other != page);
            let picture = &mut self.pictures[number];
            if let Some(place) = picture.pages.iter().rposition(|&other| other == page) {
                picture.pages.swap_remove(place);
            }
            if picture.pages.is_empty() {
                self.ledger.unlist(number, picture);
                *picture = PagePicture::new(Page::vacant(), NO_SERIAL);
                self.ledger.free_pictures.give(number);
            }
        }
    }

    /// Gives a page other texels, of any size.
    pub(crate) fn set_page(&mut self, number: usize, mut page: Page) {
        let old = &self.pages[number];
        let picture = &mut self.pictures[old.picture()];
        let is_shared = cfg_select! { feature = "streaming" => picture.pages.len() > 1, _ => false };
        if is_shared || old.size() != page.size() || old.is_texture() || page.is_texture() {
            self.release_picture(number);
            self.show_picture(number, page);
            self.frame_edits = self.frame_edits.after_one_everywhere();
            return;
        }
        #[cfg(feature = "streaming")]
        self.ledger.unlist(old.picture(), picture);
        page.picture = old.picture;
        self.picture_edits.push(page.picture);
        (picture.extent, picture.edits) = (page.size(), picture.edits.after_one_everywhere());
        picture.page = page.clone();
        self.pages[number] = page;
    }

    /// It is not logged.
    pub(crate) fn put_frame(&mut self, bundle: Serial, frame: AtlasFrame) -> u32 {
        let index = cfg_select! { feature = "streaming" => self.ledger.free_frames.take(self.frames.len()), _ => self.frames.len() };
        put(&mut self.frames, index, frame);
        #[cfg(feature = "streaming")]
        {
            self.ledger.frames.resize(self.frames.len(), NO_SERIAL);
            self.ledger.frames[index] = bundle;
            self.ledger.members(bundle).frames.push(index as u32);
            self.list_on_page(index as u32);
        }
        index as u32
    }

    /// Adds a frame of a page that is there already.
    pub(crate) fn cut_frame(&mut self, bundle: Serial, frame: AtlasFrame) -> FrameId {
        let (known, index) = (self.frames.len() as u32, self.put_frame(bundle, frame));
        if index < known {
            self.frame_edits.push(index..index + 1);
        }
        self.log_cut(frame);
        self.frame_at(index)
    }

    /// Changes a frame, and the directional frames that stand for it.
    pub(crate) fn edit_frame(&mut self, id: FrameId, edit: impl FnOnce(AtlasFrame) -> AtlasFrame) {
        let (edited, motion) = (edit(self.frames[id.index as usize]), Arc::clone(&self.motion));
        let directional = motion.directional.iter().filter(|other| other.views[0].shows == id);
        for alike in directional.map(|other| other.frame).chain([id]) {
            let old = std::mem::replace(&mut self.frames[alike.index as usize], edited);
            self.frame_edits.push(alike.index..alike.index + 1);
            #[cfg(feature = "streaming")]
            if old.page != edited.page || old.rect.is_empty() {
                self.list_on_page(alike.index);
            }
        }
        self.log_cut(edited);
    }

    pub(crate) fn log_cut(&mut self, frame: AtlasFrame) {
        if let Some(page) = self.pages.get(frame.page).filter(|_| !frame.rect.is_empty()) {
            let picture = &mut self.pictures[page.picture()];
            picture.reach(frame.rect);
            picture.cuts.push(frame.rect);
            self.picture_edits.push(page.picture);
        }
    }

    pub(crate) fn push_directional(&mut self, frame: DirectionalFrame) {
        let directional = &mut Arc::make_mut(&mut self.motion).directional;
        directional.insert(directional.partition_point(|other| other.frame.index < frame.frame.index), frame);
    }

    pub(crate) fn push_clip(&mut self, clip: Clip) -> ClipId {
        let clips = &mut Arc::make_mut(&mut self.motion).clips;
        let (index, serial) = cfg_select! {
            feature = "streaming" => (self.ledger.free_clips.take(clips.len()), self.ledger.next_serial()),
            _ => (clips.len(), NO_SERIAL),
        };
        let id = ClipId { atlas: self.id, index: index as u32, serial };
        put(clips, index, (clip, serial));
        #[cfg(feature = "streaming")]
        for &(frame, _) in clips[index].0.frames.iter().filter(|(frame, _)| frame.atlas.is_some()) {
            let listed = &mut self.ledger.members(frame.bundle).clips;
            if listed.last() != Some(&id) {
                push_pruning(listed, id, |listed| listed.retain(|id| clips[id.index as usize].1 == id.serial));
            }
        }
        id
    }
}

#[cfg(feature = "streaming")]
impl AtlasContents {
    /// Logs a change to these frames, in runs.
    pub(crate) fn log_frames(&mut self, indices: &[u32]) {
        for run in indices.chunk_by(|a, b| a + 1 == *b) {
            self.frame_edits.push(run[0]..run[0] + run.len() as u32);
        }
    }

    /// Logs the cuts of those new frames whose pictures other pages had first.
    fn cut_shared(&mut self, indices: &[u32]) {
        for &index in indices {
            let frame = self.frames[index as usize];
            let picture = &self.pictures[self.pages[frame.page].picture()];
            if picture.pages.len() > 1 && frame.rect.size != picture.page.size() {
                self.log_cut(frame);
            }
        }
    }

    pub(crate) fn list_on_page(&mut self, index: u32) {
        let AtlasFrame { page, rect, .. } = self.frames[index as usize];
        let Some(entry) = self.ledger.pages.get_mut(page).filter(|_| !rect.is_empty()) else { return };
        push_pruning(&mut entry.frames, index, |listed| {
            listed.sort_unstable();
            listed.dedup();
            listed.retain(|&other| self.frames[other as usize].page == page);
        });
    }
}

/// Takes a place in the list, or the one after its last.
fn put<T>(list: &mut Vec<T>, place: usize, value: T) {
    match list.get_mut(place) {
        Some(old) => *old = value,
        None => list.push(value),
    }
}

pub(crate) fn page_of(pages: &[Page], page: usize) -> Result<&Page, AtlasError> {
    pages.get(page).filter(|page| !page.is_vacant()).ok_or(AtlasError::UnknownPage { page, count: pages.len() })
}

pub(crate) fn check_frame_count(count: u64) -> Result<(), AtlasError> {
    if count > u64::from(MAX_FRAMES) { Err(AtlasError::TooManyFrames(count)) } else { Ok(()) }
}
