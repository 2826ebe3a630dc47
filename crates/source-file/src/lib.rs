//! What the readers of artists' files share. [`decode_text`] takes text however it was saved, and [`Files`]
//! fetches what a file names: from the disk, forgiving the ways in which paths go stale, or from the caller.
//!
//! ```
//! use spriggan_source_file::{Files, join};
//!
//! let mut files = Files::from_fn(|name| match name {
//!     "sets/grass.tsx" => Ok(b"\xef\xbb\xbf<tileset/>"),
//!     _ => Err("not embedded"),
//! });
//! assert_eq!(files.text(r".\sets\grass.tsx")?, "<tileset/>");
//! assert_eq!(join("sets/grass.tsx", "../art/grass.png"), "art/grass.png");
//! # Ok::<(), spriggan_source_file::FileError>(())
//! ```
//!
//! The `png` feature lets [`Files::image`] decode bytes, with every codec that `spriggan-engine-core` has. The `xml`
//! feature adds a guarded XML parser.

mod content;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod error;
mod files;
mod name;
#[cfg(test)]
mod tests;
mod text;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(feature = "xml")]
pub mod xml;

pub use crate::{
    content::FileContent,
    error::{FileError, FileFault},
    files::Files,
    name::join,
    text::{NotText, Place, decode_text},
};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::{disk::read, watch::Watch};
