use spriggan_engine_core::{PixelRect, Quoted, UVec2};

use crate::id::MAX_FRAMES;

/// Why an atlas refused a change or a question. A refused change leaves it as it was.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AtlasError {
    /// A page has no area.
    #[error("a page of {}x{} has no pixels", .0.x, .0.y)]
    EmptyPage(UVec2),
    /// A host's texture or a render texture would share an atlas with another page, without the feature `streaming`.
    #[error("a texture needs an atlas of its own, or the `streaming` feature")]
    TextureNotAlone,
    /// The atlas would hold more than [`Atlas::MAX_TEXTURES`](crate::Atlas::MAX_TEXTURES).
    #[cfg(feature = "streaming")]
    #[error("an atlas can have {} render textures and host's textures", crate::id::MAX_TEXTURES)]
    TooManyTextures,
    /// The frame, or the sheet, is no longer in the atlas.
    #[cfg(feature = "streaming")]
    #[error("the frame has been removed from its atlas")]
    RemovedFrame,
    /// The clip has left the atlas with its frames.
    #[cfg(feature = "streaming")]
    #[error("the clip has been removed from its atlas")]
    RemovedClip,
    /// A frame or a sheet cannot be removed or replaced apart from what it came with.
    #[cfg(feature = "streaming")]
    #[error("it came with a sheet, a font, a level, a packer or a lease, and can only go with that")]
    NotAddedAlone,
    /// A companion has another size than its picture.
    #[cfg(feature = "companions")]
    #[error("a picture of {}x{} cannot have a companion of {}x{}", picture.x, picture.y, companion.x, companion.y)]
    CompanionSize {
        /// The size of the picture.
        picture: UVec2,
        /// The size of its companion.
        companion: UVec2,
    },
    /// A [`Relief`](crate::Relief) has a setting with no meaning.
    #[cfg(feature = "companions")]
    #[error("a relief's bevel and detail must be finite, and its bevel not negative")]
    BadRelief,
    /// A texture cannot be sampled as a page.
    #[error("the texture {0}")]
    UnsuitableTexture(&'static str),
    /// A page was named that does not exist.
    #[error("there is no page {page}: there are {count}")]
    UnknownPage {
        /// The page's number.
        page: usize,
        /// How many pages there are.
        count: usize,
    },
    /// A page's replacement has another size, which its frames would not fit.
    #[error("a page of {}x{} cannot be replaced by one of {}x{}", old.x, old.y, new.x, new.y)]
    PageSizeChanged {
        /// The size of the page.
        old: UVec2,
        /// The size of its replacement.
        new: UVec2,
    },
    /// A frame reaches past the edge of its page.
    #[error("a frame of {rect} does not fit its page of {}x{}", page_size.x, page_size.y)]
    FrameOutsidePage {
        /// The frame's pixels.
        rect: PixelRect,
        /// The page's size.
        page_size: UVec2,
    },
    /// A frame's numbers make no sense.
    #[error("a frame has {0}")]
    BadFrame(&'static str),
    /// A grid's cells have no area, or not even one fits.
    #[error("no grid of {}x{} cells fits a page of {}x{}", cell.x, cell.y, page_size.x, page_size.y)]
    BadGrid {
        /// The size of a cell.
        cell: UVec2,
        /// The page's size.
        page_size: UVec2,
    },
    /// One frame of a sheet is at fault.
    #[error("frame {}: {source}", Quoted(name))]
    InFrame {
        /// Its name.
        name: String,
        /// What is wrong with it.
        source: Box<Self>,
    },
    /// A clip makes no sense.
    #[error("a clip has {0}")]
    BadClip(&'static str),
    /// One clip of a sheet is at fault.
    #[error("clip {}: {source}", Quoted(name))]
    InClip {
        /// Its name.
        name: String,
        /// What is wrong with it.
        source: Box<Self>,
    },
    /// A directional frame or clip has another number of views than 1, 4, 8 or 16.
    #[error("there are {0} views, and not 1, 4, 8 or 16")]
    BadViewCount(usize),
    /// The sheet has no clip of this name.
    #[error("the sheet has no clip named {}", Quoted(.0))]
    UnknownClip(String),
    /// The sheet has no slice of this name, or not in that frame.
    #[error("the sheet has no slice named {} there", Quoted(.0))]
    UnknownSlice(String),
    /// The sheet has no frame whose name is this and a number.
    #[error("the sheet has no frame named {} and a number", Quoted(.0))]
    UnknownPrefix(String),
    /// The clip belongs to another atlas.
    #[error("the clip belongs to another atlas")]
    ForeignClip,
    /// A picture, trimmed and extruded, is larger than a packer's pages.
    #[error("a picture of {}x{} does not fit a page of {}x{}", size.x, size.y, page_size.x, page_size.y)]
    TooLargeToPack {
        /// The room that it needs.
        size: UVec2,
        /// The size of a page.
        page_size: UVec2,
    },
    /// A packer's options make no sense.
    #[error("a page's sides are from 1 to 16384, and its padding and extrusion no more")]
    BadPackOptions,
    /// A packer was asked about a frame that it did not add, or has removed.
    #[error("the frame is not one of this packer's")]
    NotPacked,
    /// Two frames of one sheet share a name.
    #[error("two frames are named {}", Quoted(.0))]
    DuplicateName(String),
    /// The sheet has no frame of this name.
    #[error("the sheet has no frame named {}", Quoted(.0))]
    UnknownFrame(String),
    /// The sheet has no frame with this number.
    #[error("the sheet has no frame {number}: it has {count}")]
    UnknownFrameNumber {
        /// The number asked for.
        number: usize,
        /// How many frames the sheet has.
        count: usize,
    },
    /// The frame belongs to another atlas.
    #[error("the frame belongs to another atlas")]
    ForeignFrame,
    /// The atlas would hold more than [`Atlas::MAX_FRAMES`](crate::Atlas::MAX_FRAMES).
    #[error("{0} frames are over an atlas's limit of {MAX_FRAMES}")]
    TooManyFrames(u64),
    /// Pixels were needed on the CPU, and are not there.
    #[error("the page's pixels are not on the CPU: it is a texture, or they were discarded")]
    NoPixels,
}

spriggan_engine_core::debug_as_display!(AtlasError);
