//! 2D sprites as plain data: a [`Layer`] holds them, and a [`View`] says which part of it is on the screen.
//!
//! Units are physical pixels from the top left, with +Y down. Angles are radians, and positive is clockwise.
//!
//! ```
//! use spriggan_engine_core::Color;
//! use spriggan_sprite_2d::{Layer, Rect, View};
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_store::Sprite;
//!
//! let mut chart = Layer::new(&Atlas::new());
//! chart.add(Sprite::rect([0.0, 0.0], [40.0, 10.0], Color::WHITE))?;
//! chart.add(Sprite::line([0.0, 19.0], [40.0, 19.0], 2.0, Color::BLACK))?;
//!
//! let bounds = chart.bounds().ok_or("nothing to see")?;
//! assert_eq!(bounds, Rect::new([0.0, 0.0], [40.0, 20.0]));
//! chart.set_view(View::fitting(bounds, [400.0, 400.0])?);
//! assert_eq!(chart.view().zoom, 10.0);
//!
//! assert_eq!(chart.edit(0)?.set_position([1.0, 2.0]).translate([4.0, 0.0]).position(), [5.0, 2.0].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "contours")]
mod contours;
mod flat;
mod layer;
mod placement;
mod rect;

#[cfg(test)]
mod tests;
mod view;

#[cfg(feature = "contours")]
pub use crate::contours::Contours;
pub use crate::{
    flat::{Flat, LayerSlots},
    layer::Layer,
    rect::Rect,
    view::{Screen, View, ViewError, ZRange},
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{
    flat::{DepthBuffer, HitBoxes},
    placement::Placement,
};
