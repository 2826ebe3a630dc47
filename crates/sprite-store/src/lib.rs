//! The sprites of a layer or a billboard system, as columns of plain data.
//!
//! Programs meet this crate through [`Sprite`] and the index API of [`Store`], which both families share. Crates that
//! extend Spriggan work on [`Slots`], through three seams:
//!
//! - a [`Column`] follows every add, remove and clear, and may be copied to the GPU;
//! - an [`OrderProvider`] decides the order that sprites are drawn in;
//! - a [`ShaderHook`] adds WGSL to a stage of the shader.
//!
//! ```
//! use spriggan_engine_core::{Color, Vec2};
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_store::{Family, Sprite, Store};
//!
//! #[derive(Debug)]
//! struct Plane;
//!
//! impl Family for Plane {
//!     type Point = Vec2;
//!     type Position = Vec2;
//!     fn to_position(&self, point: Vec2) -> Vec2 { point }
//!     fn to_point(&self, position: Vec2) -> Vec2 { position }
//! }
//!
//! let mut store = Store::new(Plane, &Atlas::new());
//! let spark = store.add_with(Sprite::new(FrameId::SOLID).at([4.0, 2.0]), "spark")?;
//! store.edit(spark)?.set_tint(Color::BLACK);
//! assert_eq!(store.remove(spark)?, "spark");
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod attribute;
mod blend;
mod column;
mod column_set;
mod edit;
mod error;
mod gpu_frames;
mod gpu_positions;
mod hook;
mod hooks;
mod look;
mod order;
mod pick_log;
mod position_index;
mod reach;
#[cfg(feature = "records")]
mod records;
mod screen_size;
mod slots;
mod sprite;
mod stacking;
mod store;
#[cfg(test)]
mod tests;
mod twin;
mod wrapper;

pub use spriggan_gpu_array::{ArrayStorage, Changes, ColumnMut, Cursor, GpuColumn, SlotChange, Tracked};

#[cfg(feature = "gpu-positions")]
pub use crate::gpu_positions::given::PositionBufferError;
#[cfg(feature = "screen-size")]
pub use crate::screen_size::ScreenSize;
pub use crate::{
    attribute::{Attribute, Pivot, Scroll, Table, Z},
    blend::Blend,
    column::{Column, Step},
    edit::{SpriteKey, SpriteMut, SpriteRef},
    error::SpriteError,
    hook::{Growth, Phase, ShaderHook},
    look::{Flip, Look},
    order::{Comparer, DrawOrder, OrderProvider, Place, SortKeys},
    slots::{Family, Slots},
    sprite::{SheetSprites, Sprite},
    store::{Columns, ColumnsMut, Store},
    twin::{Fragment, Pose, Quad, Quads, Twin},
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
#[cfg(feature = "records")]
pub use crate::records::{Pieces, RecordKind, RecordPicture, Records};
#[doc(hidden)]
pub use crate::{
    attribute::ParentLink,
    hooks::HookWgsl,
    pick_log::PickLog,
    position_index::{PositionIndex, PositionSearch},
    screen_size::Widening,
    slots::GpuFrames,
    sprite::SpriteParts,
    stacking::Stacking,
};
