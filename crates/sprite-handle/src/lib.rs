//! Ids that stay with their sprite. An index names a slot, which a removal hands to another sprite; a [`Handle`] names
//! the sprite, and works wherever an index does. A store that never makes one pays nothing.
//!
//! ```
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_handle::Handles;
//! use spriggan_sprite_store::{Sprite, SpriteError};
//!
//! let mut layer = Layer::new(&Atlas::new());
//! let bat = layer.spawn(Sprite::new(FrameId::SOLID))?;
//! let hero = layer.spawn(Sprite::new(FrameId::SOLID))?;
//!
//! layer.despawn(bat)?;
//! layer.edit(hero)?.set_position([8.0, 8.0]);
//! assert_eq!(layer.index_of(hero), Ok(0));
//! assert_eq!(layer.index_of(bat), Err(SpriteError::DeadHandle));
//! # Ok::<(), SpriteError>(())
//! ```

mod table;
#[cfg(test)]
mod tests;

pub use crate::table::{Handle, Handles, HasHandle};
