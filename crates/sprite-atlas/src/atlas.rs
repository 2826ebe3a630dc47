use std::{fmt, sync::Arc};

use spriggan_engine_core::{Lock, PixelRect, Resource, UVec2};

use crate::{
    AtlasContents, AtlasError, AtlasFrame, AtlasId, Clip, ClipId, FrameId, Grid, Page, PageSource, Sampling, Sheet,
    contents::{check_frame_count, page_of},
    id::MAX_FRAMES,
};

/// Pages and the frames cut from them. It grows in place: add several sheets to one atlas, and their sprites share a
/// layer, an order and a draw call. Clones are cheap and are the same atlas.
#[derive(Clone)]
pub struct Atlas(Arc<Shared>);

struct Shared {
    id: AtlasId,
    /// Copied on write, so that readers hold a snapshot and never a lock.
    contents: Lock<Arc<AtlasContents>>,
    dependents: Lock<Vec<Box<dyn Resource>>>,
}

impl Atlas {
    /// The most frames that an atlas can hold.
    pub const MAX_FRAMES: u32 = MAX_FRAMES;

    /// An empty atlas with smooth filtering.
    pub fn new() -> Self {
        Self::with_sampling(Sampling::default())
    }

    /// An empty atlas that is read as `sampling` says.
    pub fn with_sampling(sampling: Sampling) -> Self {
        let id = AtlasId::unique();
        Self(Arc::new(Shared {
            id,
            contents: Lock::new(Arc::new(AtlasContents::new(id, sampling))),
            dependents: Lock::default(),
        }))
    }

    /// Adds a page that is one picture, and returns that as a frame.
    pub fn add_image(&self, page: impl Into<Page>) -> Result<FrameId, AtlasError> {
        let page = page.into();
        let whole = AtlasFrame::new(PixelRect::new(UVec2::ZERO, page.size()));
        Ok(self.frame_at(self.change(|contents| contents.append(vec![page], &[whole]))?.start))
    }

    /// Adds a page of equal cells.
    pub fn add_grid(&self, page: impl Into<Page>, grid: Grid) -> Result<Sheet, AtlasError> {
        let page = page.into();
        let shape = grid.shape(page.size())?;
        check_frame_count(u64::from(shape.x) * u64::from(shape.y))?;
        grid.frame(shape - 1).check(page.size())?;
        let cells: Vec<_> = (0..shape.x * shape.y).map(|i| grid.frame(UVec2::new(i % shape.x, i / shape.x))).collect();
        let frames = self.change(|contents| contents.append(vec![page], &cells))?;
        Ok(Sheet { atlas: self.id(), frames, catalog: None })
    }

    /// Cuts another frame from a page that the atlas already has.
    pub fn add_frame(&self, frame: AtlasFrame) -> Result<FrameId, AtlasError> {
        self.change(|contents| {
            frame.validate(page_of(&contents.pages, frame.page)?.size())?;
            check_frame_count(contents.frames.len() as u64 + 1)?;
            contents.frames.push(frame);
            Ok(self.frame_at(contents.frames.len() as u32 - 1))
        })
    }

    /// Cuts a frame anew. Its id stays valid, and sprites keep their sizes. The change shows in every draw of the
    /// next rendered frame, even in draws recorded before it.
    pub fn replace_frame(&self, frame: FrameId, with: AtlasFrame) -> Result<(), AtlasError> {
        if frame.atlas != Some(self.id()) {
            return Err(AtlasError::ForeignFrame);
        }
        self.change(|contents| {
            with.validate(page_of(&contents.pages, with.page)?.size())?;
            contents.edit_frame(frame, |_| with);
            Ok(())
        })
    }

    /// Gives a page new texels of the same size. Its frames stay valid, and only it is uploaded again. Every
    /// draw of the frame that uploads it shows the new texels.
    pub fn replace_page(&self, page: usize, with: impl Into<Page>) -> Result<(), AtlasError> {
        let mut new = with.into();
        self.change(|contents| {
            let old = page_of(&contents.pages, page)?;
            if new.size() != old.size() {
                return Err(AtlasError::PageSizeChanged { old: old.size(), new: new.size() });
            }
            new.check()?;
            if new.is_texture() && contents.pages.len() > 1 {
                return Err(AtlasError::TextureNotAlone);
            }
            new.edits = old.edits.after_one_everywhere();
            contents.pages[page] = new;
            Ok(())
        })
    }

    /// Frees the CPU's copy of every page, once they have been drawn. Whatever needs it again gets
    /// [`AtlasError::NoPixels`]: alpha picking, a new device, a page that forces repacking, or drawing with
    /// another colour space, kind of alpha or mipmap setting.
    pub fn discard_pixels(&self) {
        self.change(|contents| {
            for page in contents.pages.iter_mut().filter(|page| !page.is_texture()) {
                page.source = PageSource::Discarded;
            }
        });
    }

    /// The pages that a new device cannot be given, since their pixels are not on the CPU. After a device is lost, draw
    /// each render texture again, which is blank until then, and [replace](Self::replace_page) the others, which fail
    /// every draw until then.
    pub fn unrestorable_pages(&self) -> Vec<usize> {
        let contents = self.contents();
        (0..contents.pages.len()).filter(|&page| contents.pages[page].image().is_none()).collect()
    }

    /// How sprites read the atlas, unless their layer says otherwise.
    pub fn sampling(&self) -> Sampling {
        self.contents().sampling
    }

    /// Changes how sprites read the atlas.
    pub fn set_sampling(&self, sampling: Sampling) {
        self.change(|contents| contents.sampling = sampling);
    }

    /// Describes a frame.
    pub fn frame(&self, frame: FrameId) -> Result<AtlasFrame, AtlasError> {
        let index = self.index_of(frame)?;
        self.contents().frames.get(index as usize).copied().ok_or(AtlasError::ForeignFrame)
    }

    /// A frame's [`index`](FrameId::index), if it can be used with this atlas. It takes no lock.
    pub fn index_of(&self, frame: FrameId) -> Result<u32, AtlasError> {
        if frame.atlas.is_none_or(|atlas| atlas == self.id()) { Ok(frame.index) } else { Err(AtlasError::ForeignFrame) }
    }

    /// The inverse of [`index_of`](Self::index_of).
    pub fn frame_at(&self, index: u32) -> FrameId {
        FrameId { atlas: (index as usize >= AtlasFrame::BUILT_IN.len()).then(|| self.id()), index }
    }

    /// Everything in the atlas now. Take it once for a batch of work.
    pub fn contents(&self) -> Arc<AtlasContents> {
        Arc::clone(&self.0.contents.lock())
    }

    /// This atlas's identity.
    pub fn id(&self) -> AtlasId {
        self.0.id
    }

    /// Keeps `dependent` until the last clone of the atlas is dropped, which is how GPU copies learn of that.
    #[doc(hidden)]
    pub fn keep_until_dropped(&self, dependent: impl Resource) {
        self.0.dependents.lock().push(Box::new(dependent));
    }

    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut AtlasContents) -> T) -> T {
        let mut current = self.0.contents.lock();
        let contents = Arc::make_mut(&mut current);
        contents.revision += 1;
        change(contents)
    }
}

/// # Clips
impl Atlas {
    /// Adds a clip of this atlas's frames.
    pub fn add_clip(&self, clip: Clip) -> Result<ClipId, AtlasError> {
        clip.validate()?;
        clip.frames.iter().try_for_each(|&(frame, _)| self.index_of(frame).map(drop))?;
        Ok(self.change(|contents| contents.push_clip(clip)))
    }

    /// Describes a clip.
    pub fn clip(&self, clip: ClipId) -> Result<Clip, AtlasError> {
        self.contents().clips().get(clip).cloned()
    }

    /// The first of a clip's frames: what to add a sprite with, so that it has the size of the clip that it will play.
    pub fn first_frame(&self, clip: ClipId) -> Result<FrameId, AtlasError> {
        Ok(self.contents().clips().get(clip)?.frames[0].0)
    }
}

/// # Slices
impl Atlas {
    /// Adds what a slice covers in one of its sheet's frames, as a frame with the slice's pivot and borders.
    pub fn add_slice(&self, sheet: &Sheet, name: &str, frame: usize) -> Result<FrameId, AtlasError> {
        let key = sheet.slice(name)?.at(frame).ok_or_else(|| AtlasError::UnknownSlice(name.to_owned()))?;
        let mut part = self.frame(sheet.frame(frame)?)?.cropped(key.origin, key.size);
        part.borders = key.borders;
        self.add_frame(key.pivot.map_or(part, |pivot| part.pivot(pivot / key.size.as_vec2())))
    }
}

impl Default for Atlas {
    fn default() -> Self {
        Self::new()
    }
}

/// Atlases are equal when they are the same one.
impl PartialEq for Atlas {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Atlas {}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let contents = self.contents();
        write!(f, "Atlas({} pages, {} frames)", contents.pages.len(), contents.frames.len())
    }
}
