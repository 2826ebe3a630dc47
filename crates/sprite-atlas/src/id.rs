use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

/// A sprite has 24 bits for its frame's index.
pub(crate) const MAX_FRAMES: u32 = 1 << 24;
/// A shader can bind sixteen textures. Eight are for its hooks, and the atlas's images need one.
#[cfg(feature = "streaming")]
pub(crate) const MAX_TEXTURES: usize = 7;

/// Tells apart the things that have had one index. Where nothing can be removed, there is only ever one.
#[cfg(feature = "streaming")]
pub(crate) type Serial = u32;
#[cfg(not(feature = "streaming"))]
pub(crate) type Serial = [u32; 0];
pub(crate) const NO_SERIAL: Serial = cfg_select! { feature = "streaming" => 0, _ => [] };

/// Tells one [`Atlas`](crate::Atlas) from every other in the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AtlasId(NonZeroU32);

impl AtlasId {
    pub(crate) fn unique() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self(NonZeroU32::MIN.saturating_add(MADE.fetch_add(1, Relaxed)))
    }
}

/// Names one frame of one atlas. Once that has been removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameId {
    /// `None` for the frames that every atlas has.
    pub(crate) atlas: Option<AtlasId>,
    pub(crate) index: u32,
    /// An index is used again, but never by the same bundle.
    pub(crate) bundle: Serial,
}

impl FrameId {
    /// One white pixel, which every atlas has. Sized and tinted, it is a rectangle or a line.
    pub const SOLID: Self = Self { atlas: None, index: 0, bundle: NO_SERIAL };
    /// One pixel with nothing in it, which every atlas has. It is never drawn.
    pub const EMPTY: Self = Self { atlas: None, index: 1, bundle: NO_SERIAL };

    /// The atlas that it belongs to, unless every atlas has it.
    pub const fn atlas(self) -> Option<AtlasId> {
        self.atlas
    }

    /// Its place among [`AtlasContents::frames`](crate::AtlasContents::frames).
    pub const fn index(self) -> u32 {
        self.index
    }
}

/// Names one clip of one atlas. It goes when any of its frames is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClipId {
    pub(crate) atlas: AtlasId,
    pub(crate) index: u32,
    pub(crate) serial: Serial,
}
