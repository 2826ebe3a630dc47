//! The pictures that sprites show. An [`Atlas`] holds pages, the frames cut from them, and [`Clip`]s of those;
//! everything in one atlas can be drawn in one call. It is plain data and needs no GPU. The `pack` feature adds `Packer`,
//! which puts loose pictures on shared pages. With `streaming`, art can leave an atlas or be replaced in it, and
//! `companions` gives pages normal and emissive maps.
//!
//! ```
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_atlas::{Atlas, Grid, Sampling};
//!
//! let atlas = Atlas::with_sampling(Sampling::NEAREST);
//! let tiles = atlas.add_grid(Image::from_fn([64, 32], |_, _| Color::WHITE)?, Grid::new([16, 16]))?;
//! let logo = atlas.add_image(Image::from_fn([40, 10], |_, _| Color::BLACK)?)?;
//!
//! assert_eq!(tiles.len(), 8);
//! assert_eq!(atlas.frame(tiles.frame(5)?)?.rect.origin, [16, 16].into());
//! assert_eq!(atlas.frame(logo)?.source_size, [40, 10].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod atlas;
mod clip;
#[cfg(feature = "companions")]
mod companion;
mod contents;
mod directional;
mod edits;
mod error;
mod facing;
mod frame;
mod grid;
mod id;
mod lease;
mod numbered;
#[cfg(feature = "pack")]
mod pack;
mod page;
#[cfg(not(feature = "streaming"))]
mod plain;
#[cfg(feature = "companions")]
mod relief;
mod sampling;
mod shared;
mod sheet;
mod sheet_parts;
mod slice;
#[cfg(feature = "streaming")]
mod streaming;
#[cfg(test)]
mod tests;

#[cfg(feature = "pack")]
pub use crate::pack::{PackOptions, Packer};
pub use crate::{
    atlas::Atlas,
    clip::{Clip, Direction, Repeat},
    contents::AtlasContents,
    error::AtlasError,
    facing::Facing,
    frame::{AtlasFrame, Borders, Turn},
    grid::Grid,
    id::{AtlasId, ClipId, FrameId},
    lease::Lease,
    page::Page,
    sampling::{Filter, Sampling, Wrap},
    sheet::{FrameKey, Sheet},
    sheet_parts::SheetParts,
    slice::{Slice, SliceKey},
};
#[cfg(feature = "companions")]
pub use crate::{companion::Companion, relief::Relief};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
#[cfg(not(feature = "streaming"))]
pub use crate::plain::Holds;
#[doc(hidden)]
#[cfg(feature = "streaming")]
pub use crate::streaming::{Holds, PagePicture};
#[doc(hidden)]
pub use crate::{clip::Clips, edits::Edits, facing::DirectionalFrame, page::PageSource};
