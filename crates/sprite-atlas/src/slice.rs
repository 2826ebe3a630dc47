use spriggan_engine_core::{UVec2, Vec2};

use crate::Borders;

/// A named rectangle that an artist has marked on a sheet's frames: a hit box, a hand, or one part of a picture of many.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// Where it is from each frame on, by ascending frame.
    pub keys: Vec<SliceKey>,
}

/// Where a [`Slice`] is, until its next key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The number of the first frame that it holds for.
    pub frame: usize,
    /// Its top left, in pixels of the untrimmed frame. It may be outside that.
    pub origin: Vec2,
    /// Its size, which is zero while it is hidden.
    pub size: UVec2,
    /// Its pivot, in pixels from its own top left.
    pub pivot: Option<Vec2>,
    /// Its nine-slice borders.
    pub borders: Option<Borders>,
}

impl Slice {
    /// The keys may come in any order.
    pub fn new(name: impl Into<String>, keys: impl IntoIterator<Item = SliceKey>) -> Self {
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_by_key(|key| key.frame);
        Self { name: name.into(), keys }
    }

    /// Where it is in the frame that has this number, unless it is not there.
    pub fn at(&self, frame: usize) -> Option<SliceKey> {
        self.keys.iter().rfind(|key| key.frame <= frame).filter(|key| key.size.min_element() > 0).copied()
    }
}

impl SliceKey {
    /// A key with no pivot and no borders.
    pub fn new(frame: usize, origin: impl Into<Vec2>, size: impl Into<UVec2>) -> Self {
        Self { frame, origin: origin.into(), size: size.into(), pivot: None, borders: None }
    }
}
