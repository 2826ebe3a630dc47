//! Reads the sprite sheets that artists export into an [`Atlas`](spriggan_sprite_atlas::Atlas). It tells the formats
//! apart by their content. Each is a feature.
//!
//! | Feature | Reads |
//! |---|---|
//! | `texture-packer` | TexturePacker JSON, as Pixi, Phaser, free-tex-packer and Adobe Animate also write it |
//! | `aseprite-json` | Aseprite's tags and slices in that JSON |
//! | `aseprite` | `.aseprite` and `.ase` files |
//! | `sprite-map` | the sprite maps of Adobe Animate's texture atlases |
//! | `starling` | Starling and Sparrow XML, and TexturePacker's generic XML |
//! | `libgdx` | libGDX and Spine `.atlas` |
//! | `cocos` | Cocos plist, in XML or binary |
//! | `animated`, `gif`, `webp` | animated PNG, and those two as well. `webp` is not on by default |
//! | `companions` | the `normalMap` of TexturePacker's JSON. It is not on by default |
//! | `png` | pages that are PNG files |
//! | `encodings` | UTF-16, and the encodings that XML may declare. The XML formats turn it on |
//!
//! [`load_into`] takes a path. [`read_into`] takes bytes, and asks for each file that they name:
//!
//! ```
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_sheet::{Files, read_into};
//!
//! let json = br#"{
//!     "frames": { "bat.png": { "frame": { "x": 0, "y": 0, "w": 16, "h": 8 } } },
//!     "animations": { "fly": ["bat.png"] },
//!     "meta": { "image": "mobs.png" }
//! }"#;
//! let atlas = Atlas::new();
//! let mut files = Files::from_fn(|_name| Image::from_fn([16, 8], |_, _| Color::WHITE));
//! let mobs = read_into(&atlas, "mobs.json", json, &mut files)?;
//! assert_eq!(atlas.first_frame(mobs.clip("fly")?)?, mobs.frame("bat")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`load`] and [`SheetFile::read`] stop short of the atlas, for tools and for loading on another thread.

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(all(
        feature = "animated",
        feature = "aseprite",
        feature = "aseprite-json",
        feature = "cocos",
        feature = "libgdx",
        feature = "starling"
    )),
    allow(unused, reason = "the readers that are left out would use the rest of what they share")
)]

#[cfg(feature = "animated")]
mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "cocos")]
mod cocos;
mod description;
mod error;
mod format;
#[cfg(feature = "texture-packer")]
mod json;
#[cfg(feature = "libgdx")]
mod libgdx;
#[cfg(not(target_arch = "wasm32"))]
mod load;
mod number;
mod pages;
mod polygon;
#[cfg(any(feature = "animated", feature = "aseprite"))]
mod sequence;
mod sheet_file;
#[cfg(feature = "starling")]
mod starling;
mod tags;
#[cfg(all(test, feature = "default"))]
mod tests;

pub use spriggan_source_file::{FileContent, FileError, FileFault, Files, OverBudget, Place};

#[cfg(feature = "aseprite")]
#[doc(hidden)]
pub use crate::aseprite::decode_picture;
#[cfg(not(target_arch = "wasm32"))]
pub use crate::load::{LoadOptions, load, load_into};
pub use crate::{
    error::{SheetError, SheetFault},
    format::SheetFormat,
    pages::PageInfo,
    sheet_file::{SheetFile, read_into},
};
