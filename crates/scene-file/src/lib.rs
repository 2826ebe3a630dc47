//! Scenes as JSON: a camera, lights, fog, and entities with sprites and plain meshes. Reading one checks all of it, and
//! gives either a [`Stage`] to draw and to script by entity name, or every [`Refusal`] at once. [`SCHEMA`] describes each
//! field, for editors.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu, Image};
//! use spriggan_scene_file::{Code, Files, Stage};
//!
//! let json = br##"{
//!     "version": 1,
//!     "camera": { "type": "orthographic", "height": 2 },
//!     "entities": [{ "name": "coin", "components": [
//!         { "type": "sprite", "billboard": "flat", "frames": [{ "views": [{ "image": "coin.png" }] }] }
//!     ] }]
//! }"##;
//! let mut stage = Stage::read(json, &mut Files::from_fn(|_| Image::from_fn([100, 100], |_, _| Color::WHITE)))?;
//! stage.entity("coin")?.set_tint(Color::hex(0xffcc00))?;
//! assert_eq!(stage.entity("coin")?.play("spin").unwrap_err().code, Code::SpritePlayUnknown);
//!
//! let mut scene = stage.scene();
//! let image = Gpu::new()?.render_image([32, 32], |frame| frame.draw(&mut scene, stage.in_scene()))?;
//! assert_eq!(image.pixel([16, 16]), Some(Color::hex(0xffcc00)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod format;
mod pictures;
mod refusal;
#[cfg(test)]
mod schema;
mod stage;

pub use spriggan_source_file::{FileContent, Files};

pub use crate::{
    refusal::{Code, Refusal, Refused, Warning},
    stage::{EntityMut, Stage},
};

/// The newest version of the format, which this reads along with all before it.
pub const VERSION: u32 = 1;

/// The format's JSON Schema. Files are checked against this very text.
pub const SCHEMA: &str = include_str!("../scene.schema.json");
