//! A web page's canvas and its loop, for programs that want no windowing library. On other targets the crate is empty.
//!
//! ```
//! # #[cfg(target_arch = "wasm32")]
//! # fn main() -> Result<(), spriggan_engine_canvas::CanvasError> {
//! use spriggan_engine_canvas::Canvas;
//! use spriggan_engine_core::{Color, SurfaceOptions};
//!
//! Canvas::find("#game")?.run(SurfaceOptions::default(), |frame, tick| {
//!     frame.clear(Color::BLACK.lerp(Color::WHITE, tick.elapsed_seconds()))
//! });
//! # Ok(())
//! # }
//! # #[cfg(not(target_arch = "wasm32"))]
//! # fn main() {}
//! ```

#[cfg(target_arch = "wasm32")]
mod animation;
#[cfg(target_arch = "wasm32")]
mod canvas;

#[cfg(target_arch = "wasm32")]
pub use web_sys;

#[cfg(target_arch = "wasm32")]
pub use crate::canvas::{Canvas, CanvasError};
