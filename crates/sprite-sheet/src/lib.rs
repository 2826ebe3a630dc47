//! Reads the sprite sheets that artists export into an [`Atlas`](spriggan_sprite_atlas::Atlas).
//!
//! | Feature | Reads |
//! |---|---|
//! | `texture-packer` | TexturePacker JSON, hash and array, which Pixi and free-tex-packer write too |
//! | `png` | pages that are PNG files |
//!
//! [`load_into`] takes a path. [`read_into`] takes bytes, and asks for each image that they name:
//!
//! ```
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_atlas::Atlas;
//!
//! let json = br#"{
//!     "frames": { "bat.png": { "frame": { "x": 0, "y": 0, "w": 16, "h": 8 } } },
//!     "meta": { "image": "mobs.png" }
//! }"#;
//! let atlas = Atlas::new();
//! let mobs = spriggan_sprite_sheet::read_into(&atlas, json, |_name| Image::from_fn([16, 8], |_, _| Color::WHITE))?;
//! assert_eq!(atlas.frame(mobs.frame("bat")?)?.source_size, [16, 8].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod description;
mod error;
#[cfg(all(feature = "png", not(target_arch = "wasm32")))]
mod load;
mod read;
#[cfg(all(test, feature = "png", feature = "texture-packer"))]
mod tests;
mod text;
#[cfg(feature = "texture-packer")]
mod texture_packer;

#[cfg(all(feature = "png", not(target_arch = "wasm32")))]
pub use crate::load::load_into;
pub use crate::{error::SheetError, read::read_into};
