//! What an atlas has to know in order to take things out: who added each, and which numbers are free.
//!
//! What is added together, such as a sheet or a level, is a *bundle*, and leaves together.

use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher, sync::Arc};

use foldhash::{HashMap, quality::FixedState};
use spriggan_engine_core::UVec2;

use crate::{ClipId, FrameId, Page, PagePicture, sheet::Catalog};

/// Is set in a frame's serial once its bundle has been removed.
pub(crate) const REMOVED: u32 = 1 << 31;

/// The first size, and the present one, of each frame whose size has changed.
pub(crate) type Resized = HashMap<FrameId, [UVec2; 2]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) bundles: HashMap<u32, Members>,
    /// The serial of each frame's bundle.
    pub(crate) frames: Vec<u32>,
    pub(crate) pages: Vec<PageEntry>,
    pub(crate) free_frames: FreeList,
    pub(crate) free_pages: FreeList,
    pub(crate) free_pictures: FreeList,
    pub(crate) free_clips: FreeList,
    pub(crate) pictures_by_hash: HashMap<u64, u32>,
    /// The pages that are textures.
    pub(crate) textures: Vec<usize>,
    pub(crate) resized: Arc<Resized>,
    /// How often frames have been removed or moved to other pages, and clips have been rewritten.
    pub(crate) upheavals: u32,
    last_serial: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    pub(crate) pages: Vec<usize>,
    pub(crate) frames: Vec<u32>,
    /// Every clip that shows one of its frames.
    pub(crate) clips: Vec<ClipId>,
    pub(crate) kind: Kind,
}

/// What a program knows a bundle as.
#[derive(Clone, Debug, Default)]
pub(crate) enum Kind {
    #[default]
    Lease,
    Removed,
    /// With its frame's index.
    Image(u32),
    /// With each version of it that had a name which later ones lack, and then the latest.
    Sheet(Vec<Arc<Catalog>>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PageEntry {
    pub(crate) bundle: u32,
    /// Every frame on it, and some that have since moved.
    pub(crate) frames: Vec<u32>,
}

/// Numbers that can be used again. The lowest go first, so that a sheet gets a run of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct FreeList(BinaryHeap<Reverse<u32>>);

impl FreeList {
    pub(crate) fn give(&mut self, number: usize) {
        self.0.push(Reverse(number as u32));
    }

    /// A free place in a list of `len`, or else `len`.
    pub(crate) fn take(&mut self, len: usize) -> usize {
        let free = self.0.pop().map(|Reverse(number)| number as usize).filter(|&number| number < len);
        // Any others lie past the end of a list that has been cut short.
        free.unwrap_or_else(|| {
            self.0.clear();
            len
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

impl Ledger {
    /// A number above zero that no bundle has.
    pub(crate) fn next_serial(&mut self) -> u32 {
        loop {
            self.last_serial = self.last_serial % (REMOVED - 1) + 1;
            if !self.bundles.contains_key(&self.last_serial) {
                return self.last_serial;
            }
        }
    }

    pub(crate) fn members(&mut self, bundle: u32) -> &mut Members {
        self.bundles.entry(bundle).or_default()
    }

    /// The number of a picture that has the pixels of `page`, or else the hash to list a new one under.
    pub(crate) fn find_equal(&self, page: &Page, pictures: &[PagePicture]) -> Result<u32, Option<u64>> {
        let image = page.image().ok_or(None)?;
        let hash = FixedState::default().hash_one((image.size(), image.as_rgba()));
        let is_equal = |&number: &u32| {
            let known = &pictures[number as usize].page;
            known.image() == Some(image)
                && cfg_select! { feature = "companions" => known.companions == page.companions, _ => true }
        };
        self.pictures_by_hash.get(&hash).copied().filter(is_equal).ok_or(Some(hash))
    }

    /// Has no later page share a picture, since it is about to change.
    pub(crate) fn unlist(&mut self, number: usize, picture: &mut PagePicture) {
        if let Some(hash) = picture.hash.take().filter(|hash| self.pictures_by_hash.get(hash) == Some(&(number as u32)))
        {
            self.pictures_by_hash.remove(&hash);
        }
    }
}

/// Adds to a list of which some entries go stale. Those are dropped before it would grow.
pub(crate) fn push_pruning<T>(list: &mut Vec<T>, value: T, prune: impl FnOnce(&mut Vec<T>)) {
    if list.len() == list.capacity() {
        prune(list);
        list.reserve(list.len());
    }
    list.push(value);
}
