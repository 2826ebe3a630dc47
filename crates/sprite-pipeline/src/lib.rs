//! Draws a store of sprites as quads, in one call. It keeps the GPU copies of stores and atlases up to date, composes
//! the WGSL that a store's columns and hooks call for, and caches pipelines on the [`Gpu`](spriggan_engine_core::Gpu).
//!
//! Rendering contexts are built on it. Each supplies a *placement*, the WGSL that puts a quad on the screen, with the
//! bytes of that placement's `View` uniform, and keeps a [`ViewOrder`] and a [`QuadDraw`] for each store that it draws.
//! With the `cull` feature, the first of those leaves out what the view cannot see.
//!
//! ```
//! use spriggan_engine_core::Vec2;
//! use spriggan_sprite_pipeline::DrawSpec;
//!
//! let view = [0.0f32; 12];
//! let spec = DrawSpec::new(spriggan_shaders::PLACE_FLAT, bytemuck::bytes_of(&view)).pivot(Some(Vec2::ZERO));
//! // Each frame: `draw.prepare(frame, pass, slots, &spec)?`, and then `draw.render(&mut render_pass)`.
//! assert!(spec.order.is_none());
//! ```

#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod atlas;
mod blend;
mod compose;
#[cfg(feature = "cull")]
mod cull;
mod draw;
mod error;
mod pipelines;
mod spec;
mod store;
#[cfg(test)]
mod tests;
mod view_order;

#[cfg(feature = "cull")]
pub use crate::cull::{Culled, Culling};
pub use crate::{
    atlas::MipFix,
    compose::sample_module,
    draw::QuadDraw,
    error::DrawError,
    spec::{ContextWgsl, DrawSpec},
    store::upload_positions,
    view_order::{OrderSource, Provided, Sight, ViewOrder},
};
