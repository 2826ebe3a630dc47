//! Draws sprites with a higher z in front, by sorting them or with a depth buffer and no 3D scene. Equal z is drawn in
//! the order the sprites were added, and a layer's order outranks any z.
//!
//! ```
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_store::Sprite;
//! use spriggan_sprite_z_order::{ZOrder, ZOrdered};
//!
//! let mut cards = Layer::new(&Atlas::new());
//! cards.enable_z_order(ZOrder::Sorted)?;
//! let held = cards.add(Sprite::new(FrameId::SOLID).z(10.0))?;
//! let dealt = cards.add(Sprite::new(FrameId::SOLID))?;
//! assert!(cards.slots().place(held) > cards.slots().place(dealt));
//!
//! // The same picture for hard-edged art, and nothing is sorted.
//! cards.enable_z_order(ZOrder::CUTOUT)?;
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

#[cfg(test)]
mod tests;
mod z_ordered;

pub use crate::z_ordered::{ZOrder, ZOrdered};
