//! Nine-slice panels: a frame whose corners keep their size while its edges and middle stretch or repeat. A panel is a
//! container of ordinary sprites, so its handle moves, fades, sorts, picks and removes it as one, and labels can go
//! inside it.
//!
//! ```
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_2d::{Layer, Rect};
//! use spriggan_sprite_atlas::{Atlas, Borders};
//! use spriggan_sprite_panel::{Panel, Panels};
//!
//! let atlas = Atlas::new();
//! let paper = atlas.add_image(Image::from_fn([12, 12], |_, _| Color::WHITE)?)?;
//!
//! let mut hud = Layer::new(&atlas);
//! let dialogue = hud.spawn_panel([8.0, 8.0], Panel::new(paper, [100.0, 30.0]).borders(Borders::all(4)))?;
//! hud.set_panel_size(dialogue, [200.0, 40.0])?;
//! assert_eq!(hud.bounds(), Some(Rect::new([8.0, 8.0], [200.0, 40.0])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod column;
mod error;
mod panel;
mod panels;
mod pieces;

pub use crate::{error::PanelError, panel::Panel, panels::Panels};
