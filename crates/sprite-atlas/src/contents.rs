use std::{ops::Range, sync::Arc};

use crate::{
    AtlasError, AtlasFrame, AtlasId, Clip, ClipId, Clips, DirectionalFrame, Edits, FrameId, Page, Sampling,
    id::MAX_FRAMES,
};

/// An atlas at one moment. Holding it takes no lock, and later changes do not show in it.
#[derive(Clone, Debug)]
pub struct AtlasContents {
    pub(crate) pages: Vec<Page>,
    pub(crate) frames: Vec<AtlasFrame>,
    pub(crate) sampling: Sampling,
    pub(crate) revision: u64,
    id: AtlasId,
    frame_edits: Edits<u32>,
    motion: Arc<Motion>,
}

/// Shared between snapshots, so that adding a frame does not copy every clip.
#[derive(Clone, Debug, Default)]
struct Motion {
    clips: Vec<Clip>,
    directional: Vec<DirectionalFrame>,
}

impl AtlasContents {
    pub(crate) fn new(id: AtlasId, sampling: Sampling) -> Self {
        let frames = AtlasFrame::BUILT_IN.to_vec();
        Self { pages: Vec::new(), frames, sampling, revision: 0, id, frame_edits: Edits::NONE, motion: Arc::default() }
    }

    /// Every page, in the order they were added.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Every frame, by [`FrameId::index`]. The built-in ones come first, and have no page.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// The indices of the frames that have changed since they were added.
    pub fn frame_edits(&self) -> &Edits<u32> {
        &self.frame_edits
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

    pub(crate) fn push_directional(&mut self, frame: DirectionalFrame) {
        Arc::make_mut(&mut self.motion).directional.push(frame);
    }

    /// Takes a clip that has been checked.
    pub(crate) fn push_clip(&mut self, clip: Clip) -> ClipId {
        let clips = &mut Arc::make_mut(&mut self.motion).clips;
        clips.push(clip);
        ClipId { atlas: self.id, index: clips.len() as u32 - 1 }
    }

    /// Changes a frame, and the directional frames that stand for it.
    pub(crate) fn edit_frame(&mut self, id: FrameId, edit: impl FnOnce(AtlasFrame) -> AtlasFrame) {
        let edited = edit(self.frames[id.index as usize]);
        let directional = self.motion.directional.iter();
        for alike in directional.filter(|other| other.views[0].shows == id).map(|other| other.frame).chain([id]) {
            self.frames[alike.index as usize] = edited;
            self.frame_edits.push(alike.index);
        }
    }

    /// Takes frames that have been checked against `pages`, and returns their indices.
    pub(crate) fn append(&mut self, pages: Vec<Page>, frames: &[AtlasFrame]) -> Result<Range<u32>, AtlasError> {
        check_frame_count((self.frames.len() + frames.len()) as u64)?;
        pages.iter().try_for_each(Page::check)?;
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
    if count > u64::from(MAX_FRAMES) { Err(AtlasError::TooManyFrames(count)) } else { Ok(()) }
}
