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
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `wayland` | yes | Wayland, beside X11 |
//! | `title-bar` | yes | a title bar for the Wayland compositors that draw none, such as GNOME's |
//! | `gamepad` | | gamepads. On Linux, building it needs libudev's headers |
//! | `android-native-activity` | yes | what Android needs, unless the program turns on winit's `android-game-activity` |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod app;
mod clock;
mod error;
mod fixed_step;
mod frame;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod input;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

#[cfg(target_os = "android")]
pub use winit::platform::android::activity::AndroidApp;
pub use winit::{
    self,
    event::{MouseButton, TouchPhase, WindowEvent},
    keyboard::{KeyCode as Key, ModifiersState as Modifiers},
};

#[cfg(not(target_arch = "wasm32"))]
pub use crate::headless::run_headless;
#[cfg(feature = "gamepad")]
pub use crate::input::{Gamepad, GamepadButton, GamepadEvent, GamepadReader};
pub use crate::{
    app::run,
    clock::Clock,
    error::WindowError,
    fixed_step::FixedStep,
    frame::{CursorGrab, WindowFrame},
    input::{Button, Composition, Input, Pinch, Script, Touch},
    window::Window,
};
