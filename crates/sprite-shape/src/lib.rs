//! Circles, rectangles, arcs, lines and paths, filled or stroked. A shape is a sprite whose pixels a shader works out, so its
//! edges are smooth at any zoom, and it shares its layer's draw, order and containers.
//!
//! ```
//! use spriggan_engine_core::Color;
//! use spriggan_sprite_2d::{Layer, Rect};
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_shape::{Shape, Shapes};
//!
//! let mut layer = Layer::new(&Atlas::new());
//! let ball = layer.spawn_shape([50.0, 50.0], &Shape::circle(9.0).fill(Color::WHITE).stroke(2.0, Color::BLACK))?;
//! layer.edit(ball)?.set_scale(2.0);
//! assert_eq!(layer.bounds(), Some(Rect::new([30.0, 30.0], [40.0, 40.0])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "paths")]
mod cells;
mod encode;
mod error;
mod hook;
#[cfg(feature = "paths")]
mod outline;
mod paint;
#[cfg(feature = "paths")]
mod path;
mod record;
mod shape;
mod shapes;
mod sketch;
#[cfg(feature = "paths")]
mod widen;

#[cfg(feature = "paths")]
pub use crate::path::{FillRule, Join, Path2d};
pub use crate::{
    error::ShapeError,
    paint::{Gradient, Paint},
    shape::{Cap, Shape},
    shapes::Shapes,
    sketch::Sketch,
};
