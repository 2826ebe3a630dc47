//! Loads art while the program goes on drawing: from a folder on other threads, or on the web from a URL. With the feature
//! `watch`, it loads a file again whenever that is saved.
//!
//! ```
//! # use spriggan_engine_core::{Color, Image};
//! use spriggan_assets::Assets;
//! use spriggan_sprite_atlas::Atlas;
//!
//! # let folder = tempfile::tempdir()?;
//! # Image::from_fn([40, 10], |_, _| Color::WHITE)?.save_png(folder.path().join("logo.png"))?;
//! let atlas = Atlas::new();
//! let mut assets = Assets::new(&atlas, folder.path());
//! let logo = assets.image("logo.png");
//! while !assets.progress().is_done() {
//!     // Draw a loading screen here.
//!     assets.update();
//! }
//! assert_eq!(atlas.frame(logo.require()?)?.source_size, [40, 10].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod asset;
mod assets;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod error;
#[cfg(any(target_arch = "wasm32", test))]
mod fetched;
mod job;
mod kinds;
#[cfg(target_arch = "wasm32")]
mod web;

pub use crate::{
    asset::Asset,
    assets::{Assets, Progress},
    error::AssetError,
};
