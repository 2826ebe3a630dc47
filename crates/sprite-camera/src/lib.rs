//! A [`CameraRig`] follows, pans, zooms and shakes, and fits a [`Resolution`] to any window. [`Pins`] keep a HUD at its edges.
//!
//! ```
//! use std::time::Duration;
//!
//! use spriggan_sprite_2d::Rect;
//! use spriggan_sprite_camera::{CameraRig, Resolution};
//!
//! let mut camera = CameraRig::new(Resolution::fit([320.0, 180.0]))?.with_bounds(Rect::new([0.0, 0.0], [1000.0, 180.0]))?;
//! camera.resize([1280.0, 720.0], 1.0)?;
//! camera.follow([500.0, 20.0], Duration::from_millis(16))?;
//! assert_eq!(camera.visible_bounds(), Rect::new([340.0, 0.0], [320.0, 180.0]));
//! assert_eq!(camera.screen().camera.zoom, 4.0);
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod chase;
mod pins;
mod resolution;
mod rig;
mod shake;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod touch_buttons;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub use crate::touch_buttons::TouchButtons;
pub use crate::{
    pins::{Edge, Pins},
    resolution::Resolution,
    rig::CameraRig,
};
