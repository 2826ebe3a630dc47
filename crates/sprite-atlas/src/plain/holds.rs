use spriggan_engine_core::UVec2;

use crate::{Atlas, AtlasError, FrameId};

/// Without the feature `streaming` nothing leaves an atlas, so a store has nothing to hold.
#[derive(Debug, Default)]
pub struct Holds(());

#[allow(missing_docs, reason = "each stands in for the one in `streaming`")]
impl Holds {
    pub const ARE_NEEDED: bool = false;

    #[inline]
    pub fn admit(&mut self, atlas: &Atlas, frame: FrameId) -> Result<u32, AtlasError> {
        atlas.index_of(frame)
    }

    #[inline]
    pub fn is_behind(&self, _: &Atlas) -> bool {
        false
    }

    pub fn catch_up(&mut self, _: &Atlas) -> Option<impl Fn(u32) -> Option<[UVec2; 2]> + use<>> {
        None::<fn(u32) -> _>
    }

    #[inline]
    pub fn resizing(&self, _: &Atlas, _: u32) -> Option<[UVec2; 2]> {
        None
    }

    #[inline]
    pub fn has_orphans(&self) -> bool {
        false
    }

    #[inline]
    pub fn release_owned(&mut self) {}

    #[inline]
    pub fn sweep(&mut self, _: &Atlas, _: usize, _: impl Fn(usize) -> u32, _: impl FnOnce(&mut dyn FnMut(FrameId))) {}
}
