//! Pixel art on screens of any size. [`PixelCamera`] shows a small virtual screen at a whole-number scale, and
//! [`PixelArt`] keeps texels even where the zoom cannot be whole.
//!
//! ```
//! use spriggan_engine_core::PixelRect;
//! use spriggan_sprite_pixel::PixelCamera;
//!
//! let screen = PixelCamera::new([320, 180]).screen([1500.0, 900.0]);
//! assert_eq!((screen.camera.zoom, screen.viewport), (4.0, Some(PixelRect::new([110, 90], [1280, 720]))));
//! assert_eq!(screen.to_world([750.0, 450.0])?, [160.0, 90.0].into());
//! # Ok::<(), spriggan_sprite_2d::ViewError>(())
//! ```

mod camera;
mod smooth;

pub use crate::{
    camera::{PixelCamera, SnapToUnits},
    smooth::PixelArt,
};
