use crate::{ClipId, FrameId};

/// A frame or a clip as one view of a thing that turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facing<T> {
    /// What is drawn.
    pub shows: T,
    /// Whether it is mirrored left for right, about its pivot.
    pub mirrored: bool,
}

impl<T: Copy> Facing<T> {
    /// Every view, from pictures of half a turn to the left. Five give eight views: down, down and left, left, up and left,
    /// and up. Likewise three give four, and nine give sixteen.
    pub fn mirroring_left(half: impl IntoIterator<Item = T>) -> Vec<Self> {
        let mut views: Vec<_> = half.into_iter().map(|shows| Self { shows, mirrored: false }).collect();
        for side in (1..views.len().saturating_sub(1)).rev() {
            views.push(Self { mirrored: true, ..views[side] });
        }
        views
    }

    /// The same, from pictures that go from down to up by way of the right.
    pub fn mirroring_right(half: impl IntoIterator<Item = T>) -> Vec<Self> {
        let mut views = Self::mirroring_left(half);
        if let [_, others @ ..] = &mut views[..] {
            others.reverse();
        }
        views
    }
}

macro_rules! facing {
    ($id:ty) => {
        impl From<$id> for Facing<$id> {
            fn from(shows: $id) -> Self {
                Self { shows, mirrored: false }
            }
        }

        impl $id {
            /// It as a view, mirrored left for right.
            pub fn mirrored(self) -> Facing<Self> {
                Facing { shows: self, mirrored: true }
            }
        }
    };
}

facing!(FrameId);
facing!(ClipId);

/// A frame that stands for several, of which each camera draws the one that suits a sprite's heading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DirectionalFrame {
    /// The frame itself. Wherever there is no heading or no camera, as in sizing, it is the first view.
    pub frame: FrameId,
    /// Its views.
    pub views: Vec<Facing<FrameId>>,
}
