//! A sprite has only its frame's index. So that this never comes to mean another picture, and so that a level's art stays
//! while anything shows it, a store holds each bundle that it has been given a frame of.

use std::{
    fmt,
    sync::{Arc, atomic::Ordering::SeqCst},
};

use spriggan_engine_core::UVec2;

use super::ledger::{HashMap, HashSet, Resized};
use crate::{Atlas, AtlasError, FrameId, id::NO_SERIAL, shared::Bundle};

/// The bundles that one store may show.
#[derive(Default)]
pub struct Holds {
    bundles: HashMap<u32, Arc<Bundle>>,
    /// The bundle of the last frame that was admitted, which is usually that of the next.
    last: u32,
    /// The atlas's, when this last caught up.
    epoch: u64,
    resized: Option<Arc<Resized>>,
    /// The bundles that have lost their owners, each with a slot that showed it when they were last looked for.
    orphans: Vec<(u32, usize)>,
}

impl Holds {
    /// Whether anything can leave an atlas.
    pub const ARE_NEEDED: bool = true;

    /// The index of a frame that the store is about to show. It must have caught up.
    #[inline]
    pub fn admit(&mut self, atlas: &Atlas, frame: FrameId) -> Result<u32, AtlasError> {
        match frame.atlas {
            Some(own) if own != atlas.id() => Err(AtlasError::ForeignFrame),
            Some(_) if frame.bundle != self.last => self.hold(atlas, frame.bundle).map(|()| frame.index),
            _ => Ok(frame.index),
        }
    }

    fn hold(&mut self, atlas: &Atlas, serial: u32) -> Result<(), AtlasError> {
        match self.bundles.get(&serial) {
            Some(bundle) if bundle.is_removed.load(SeqCst) => return Err(AtlasError::RemovedFrame),
            Some(_) => {}
            None if serial == NO_SERIAL => {}
            None => {
                let found = atlas.0.bundles.lock().get(&serial).and_then(|listing| listing.bundle.upgrade());
                let bundle = found.filter(|bundle| !bundle.is_removed.load(SeqCst)).ok_or(AtlasError::RemovedFrame)?;
                self.orphans.extend(bundle.is_orphan.load(SeqCst).then_some((serial, usize::MAX)));
                self.bundles.insert(serial, bundle);
            }
        }
        self.last = serial;
        Ok(())
    }

    /// Whether [`catch_up`](Self::catch_up) has anything to do.
    #[inline]
    pub fn is_behind(&self, atlas: &Atlas) -> bool {
        self.epoch != atlas.0.epoch.load(SeqCst)
    }

    /// Learns which bundles have lost their owners. If frames have changed their sizes, it returns a function from an
    /// index to the old size and the new.
    #[cold]
    pub fn catch_up(&mut self, atlas: &Atlas) -> Option<impl Fn(u32) -> Option<[UVec2; 2]> + use<>> {
        (self.epoch, self.last) = (atlas.0.epoch.load(SeqCst), NO_SERIAL);
        let orphans = self.bundles.values().filter(|bundle| bundle.is_orphan.load(SeqCst));
        if orphans.clone().count() != self.orphans.len() {
            self.orphans = orphans.map(|bundle| (bundle.serial, usize::MAX)).collect();
        }

        let now = Arc::clone(&atlas.contents().ledger.resized);
        let before = self.resized.replace(Arc::clone(&now)).unwrap_or_default();
        let resized = now.iter().filter(|_| !Arc::ptr_eq(&before, &now));
        let changed: HashMap<_, _> = resized
            .filter_map(|(frame, &sizes)| Some((frame.index, change_since(before.get(frame), sizes)?)))
            .collect();
        (!changed.is_empty()).then_some(move |index| changed.get(&index).copied())
    }

    /// The old size and the new of one frame, if [`catch_up`](Self::catch_up) would give them.
    #[cold]
    pub fn resizing(&self, atlas: &Atlas, index: u32) -> Option<[UVec2; 2]> {
        let contents = atlas.contents();
        let frame = contents.frame_at(index);
        let seen = self.resized.as_ref().and_then(|seen| seen.get(&frame));
        change_since(seen, *contents.ledger.resized.get(&frame)?)
    }

    /// Whether it holds a bundle that has lost its owner.
    pub fn has_orphans(&self) -> bool {
        !self.orphans.is_empty()
    }

    /// For a store that has been emptied. It keeps its orphans until the next sweep, in case they are added again.
    pub fn release_owned(&mut self) {
        self.last = NO_SERIAL;
        self.bundles.retain(|_, bundle| bundle.is_orphan.load(SeqCst));
    }

    /// Lets go of what the store no longer shows. Its `len` slots have the frames that `index_of` gives, and `others`
    /// names any more that it needs. It takes time only after an orphan has left its slot.
    #[inline]
    pub fn sweep(
        &mut self,
        atlas: &Atlas,
        len: usize,
        index_of: impl Fn(usize) -> u32,
        others: impl FnOnce(&mut dyn FnMut(FrameId)),
    ) {
        let has_too_many = self.bundles.len() > 2 * len + 64;
        if self.orphans.is_empty() && !has_too_many {
            return;
        }
        let contents = atlas.contents();
        let bundle_of = |slot| contents.ledger.bundle_of(index_of(slot));
        if !has_too_many && self.orphans.iter().all(|&(serial, slot)| slot < len && bundle_of(slot) == serial) {
            return;
        }
        let (mut shown, mut last, mut needed) = (HashMap::default(), NO_SERIAL, HashSet::default());
        for slot in 0..len {
            if std::mem::replace(&mut last, bundle_of(slot)) != last {
                shown.entry(last).or_insert(slot);
            }
        }
        others(&mut |frame| _ = needed.insert(frame.bundle));
        // A snapshot would have to be copied for each bundle that goes.
        drop(contents);
        self.last = NO_SERIAL;
        self.bundles.retain(|serial, _| shown.contains_key(serial) || needed.contains(serial));
        self.orphans.retain_mut(|(serial, slot)| {
            *slot = shown.get(serial).copied().unwrap_or(usize::MAX);
            self.bundles.contains_key(serial)
        });
    }
}

/// The old size and the new, if they differ, from two of the ledger's entries: each is a frame's first size and its latest.
fn change_since(seen: Option<&[UVec2; 2]>, [first, new]: [UVec2; 2]) -> Option<[UVec2; 2]> {
    let old = seen.map_or(first, |&[_, old]| old);
    (old != new).then_some([old, new])
}

impl fmt::Debug for Holds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Holds({})", self.bundles.len())
    }
}
