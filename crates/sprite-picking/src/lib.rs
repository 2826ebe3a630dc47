//! Finds what is under the pointer, on the CPU, in the order that it is drawn: by layer, and inside a layer by whatever
//! orders that. It sees changes at once, without a frame in between, and never sorts a layer.
//!
//! ```
//! use spriggan_engine_core::Color;
//! use spriggan_sprite_2d::{Layer, View};
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_picking::Picker;
//! use spriggan_sprite_store::Sprite;
//!
//! let mut layer = Layer::new(&Atlas::new());
//! let button = layer.add(Sprite::rect([10.0, 10.0], [40.0, 20.0], Color::WHITE))?;
//!
//! // A program passes its renderer's `screen()`.
//! let hit = Picker::through(View::zoomed(2.0)).pick([40.0, 40.0], &layer)?.ok_or("a miss")?;
//! assert_eq!((hit.index, hit.uv), (button, [0.25, 0.5].into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `handle` | each sprite's handle, in its [`Hit`] |
//! | `billboard` | `BillboardPicker`, a ray on the CPU, and `ScenePicker`, which asks the GPU and knows of meshes too |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod alpha;
#[cfg(feature = "billboard")]
mod billboards;
mod candidates;
#[cfg(feature = "groups")]
mod groups;
mod picked_layer;
mod picker;
mod shape;
#[cfg(test)]
mod tests;

#[cfg(feature = "billboard")]
pub use spriggan_scene::{PickAnswer, SceneHit, ScenePicker};

#[cfg(feature = "billboard")]
pub use crate::billboards::{BillboardHit, BillboardPicker};
pub use crate::{
    picked_layer::{Hit, PickError},
    picker::Picker,
};
