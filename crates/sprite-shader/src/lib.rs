//! A program's own fragment shader for a layer. Spriggan still places, orders and blends the sprites, in one draw call.
//! [`SpriteShader`] lists what the WGSL is given. It is checked when it is made, so a mistake is an error with a line
//! and column of your own text. If a backend's own compiler still refuses it, the draw fails with
//! [`ShaderRefused`](spriggan_engine_core::GpuError::ShaderRefused).
//!
//! ```
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_shader::{Shaded, SpriteShader};
//!
//! let ripple = SpriteShader::new(
//!     "fn fragment(in: SpriteFragment) -> vec4f {
//!         let sway = sin(in.uv.y * 20.0 + in.time) * in.params.x;
//!         return sprite_sample(in.uv + vec2f(sway, 0.0)) * in.tint * vec4f(1.0, 1.0, 1.0, in.opacity);
//!     }",
//! )?;
//! let mut water = Layer::new(&Atlas::new());
//! water.set_shader(&ripple);
//! water.set_shader_params([0.02, 0.0, 0.0, 0.0])?;
//!
//! let typo = SpriteShader::new("fn fragment(in: SpriteFragment) -> vec4f {\n  return in.colour;\n}").unwrap_err();
//! assert!(typo.to_string().starts_with("line 2, column 13: "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod check;
mod dialect;
mod error;
mod hook;
mod matrix_stores;
mod namespace;
#[cfg(feature = "params")]
mod param_value;
#[cfg(feature = "params")]
mod params;
mod program;
mod shaded;
mod shader;
#[cfg(test)]
mod tests;
mod tokens;

#[cfg(feature = "params")]
pub use crate::param_value::ParamValue;
pub use crate::{error::ShaderError, hook::CheckHook, shaded::Shaded, shader::SpriteShader};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{dialect::Dialect, program::Program, shaded::shader_seconds};
#[doc(hidden)]
#[cfg(feature = "params")]
pub use crate::{params::Params, shaded::set_params};
