//! Draws what is lower on the screen in front, as top-down and isometric games do.
//!
//! A sprite's key is its y plus its bias, and equal keys are drawn in the order they were added, whatever has been
//! removed since. Indices never move, hidden sprites keep their place, and a frame in which no key changed does not
//! sort. Put the pivots at the feet.
//!
//! ```
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_store::Sprite;
//! use spriggan_sprite_y_sort::{YSort, YSorted};
//!
//! let mut layer = Layer::new(&Atlas::new());
//! layer.enable_y_sort(YSort::default())?;
//! let tree = layer.add(Sprite::new(FrameId::SOLID).at([0.0, 80.0]))?;
//! let bird = layer.add(Sprite::new(FrameId::SOLID).at([0.0, 20.0]))?;
//! assert!(layer.slots().place(tree) > layer.slots().place(bird));
//!
//! // The bird flies 70 above the ground, so it sorts by its shadow.
//! layer.set_y_bias(bird, 70.0)?;
//! assert!(layer.slots().place(bird) > layer.slots().place(tree));
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

#[cfg(test)]
mod tests;
mod y_sorted;

pub use crate::y_sorted::{YSort, YSorted};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::y_sorted::y_biases;
