//! A window and its loop, on winit. [`run`] calls a closure once a frame with the time, the input and a frame to draw
//! into; [`run_headless`] runs the same closure with no display.
//!
//! ```
//! use spriggan_engine_core::Color;
//! use spriggan_engine_window::{Key, Window, WindowError, WindowFrame, run_headless};
//!
//! fn fade_in(frame: &mut WindowFrame<'_, '_>) -> Result<(), WindowError> {
//!     if frame.input().was_pressed(Key::Escape) {
//!         frame.exit();
//!     }
//!     let color = Color::BLACK.lerp(Color::WHITE, frame.tick().elapsed_seconds());
//!     Ok(frame.clear(color)?)
//! }
//!
//! // `run(window, fade_in)` would show it.
//! let after_a_second = run_headless(Window::titled("Dawn").size([8, 8]), 60, fade_in)?;
//! assert_eq!(after_a_second.pixel([0, 0]), Some(Color::WHITE));
//! # Ok::<(), WindowError>(())
//! ```
//!
//! A program with its own event loop needs none of this: it draws into a
//! [`Surface`](spriggan_engine_core::Surface), and may feed an [`Input`] and read a [`Clock`] itself.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod app;
mod clock;
mod error;
mod frame;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod input;
#[cfg(all(test, target_os = "linux"))]
mod tests;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use winit::{self, event::MouseButton, keyboard::KeyCode as Key};

#[cfg(not(target_arch = "wasm32"))]
pub use crate::headless::run_headless;
pub use crate::{
    app::run,
    clock::Clock,
    error::WindowError,
    frame::WindowFrame,
    input::{Button, Input},
    window::Window,
};
