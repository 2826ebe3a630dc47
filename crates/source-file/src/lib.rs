//! What the readers of artists' files share. [`Files`] fetches what a file names: from the disk, forgiving the ways in
//! which paths go stale, from bytes that are compiled in, or from the caller.
//!
//! ```
//! use spriggan_source_file::Files;
//!
//! let mut files = Files::embedded(&[("sets/grass.tsx", b"\xef\xbb\xbf<tileset/>")]);
//! assert_eq!(files.text(r".\sets\grass.tsx")?, "<tileset/>");
//! # Ok::<(), spriggan_source_file::FileError>(())
//! ```
//!
//! The `png` feature lets [`Files::image`] decode bytes, with every codec that `spriggan-engine-core` has. With
//! `encodings`, text may be UTF-16 or in the encoding that XML declares; without it, it must be UTF-8.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod budget;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod error;
mod files;
#[cfg(feature = "json")]
#[doc(hidden)]
pub mod json;
#[cfg(test)]
mod tests;
mod text;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(not(target_arch = "wasm32"))]
mod workers;
#[cfg(feature = "xml")]
#[doc(hidden)]
pub mod xml;

pub use crate::{
    error::{FileError, FileFault, OverBudget},
    files::{FileContent, Files},
    text::{NotText, Place},
};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use crate::{watch::Watch, workers::Workers};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{budget::Budget, text::Text};
