//! The pictures that sprites show. An [`Atlas`] holds pages, and the frames cut from them; everything in one atlas
//! can be drawn in one call. It is plain data and needs no GPU.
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

mod atlas;
mod contents;
mod error;
mod frame;
mod grid;
mod page;
mod sampling;
mod sheet;
#[cfg(test)]
mod tests;

pub use crate::{
    atlas::{Atlas, AtlasId},
    contents::AtlasContents,
    error::AtlasError,
    frame::{AtlasFrame, FrameId, Turn},
    grid::Grid,
    page::{Page, PageSource},
    sampling::{Filter, Sampling, Wrap},
    sheet::{FrameKey, Sheet},
};
