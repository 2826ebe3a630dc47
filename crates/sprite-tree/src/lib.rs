//! Sprites inside sprites. A container is a slot of the layer that shows nothing, so all that works on a sprite works
//! on it: its position, rotation, scale, flips, tint and visibility pass down to its children, whose own values are
//! relative to it. It sorts as one among its siblings, and removing it removes them.
//!
//! ```
//! use spriggan_engine_core::Color;
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_store::Sprite;
//! use spriggan_sprite_tree::Containers;
//!
//! let body = Sprite::rect([-4.0, -16.0], [8.0, 16.0], Color::WHITE);
//! let sword = Sprite::line([4.0, -8.0], [14.0, -8.0], 2.0, Color::BLACK);
//!
//! let mut layer = Layer::new(&Atlas::new());
//! let hero = layer.spawn_group([100.0, 50.0], [body, sword])?;
//! layer.edit(hero)?.set_flip_x(true).set_opacity(0.5);
//! assert_eq!(layer.bounds().map(|bounds| bounds.min.x), Some(86.0));
//!
//! layer.remove(hero)?;
//! assert!(layer.is_empty());
//! # Ok::<(), spriggan_sprite_tree::TreeError>(())
//! ```

mod arrangement;
mod containers;
mod error;
mod parts;
#[cfg(test)]
mod tests;
mod tree;

pub use crate::{
    containers::Containers,
    error::{MAX_NESTING, TreeError},
    tree::ChildOrder,
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{
    containers::{container_index, nest},
    parts::{link, own_parts, rejoin, set_own_parts},
};
