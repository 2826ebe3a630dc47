//! Draws a store of sprites as quads, in one call. It keeps the GPU copies of stores and atlases up to date, composes
//! the WGSL that a store's columns and hooks call for, and caches pipelines on the [`Gpu`](spriggan_engine_core::Gpu).
//!
//! Spriggan's renderers are built on it. A program meets only [`DrawError`] and [`Culling`]: with the `cull` feature, a
//! view leaves out what it cannot see.
//!
//! ```
//! use spriggan_sprite_pipeline::DrawError;
//!
//! fn is_the_gpus_fault(error: &DrawError) -> bool {
//!     matches!(error, DrawError::Gpu(_))
//! }
//!
//! assert!(!is_the_gpus_fault(&DrawError::NoDepth));
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod atlas;
mod blend;
mod compose;
#[cfg(feature = "cull")]
mod cull;
mod culling;
mod draw;
mod error;
mod pipelines;
mod spec;
mod store;
#[cfg(test)]
mod tests;
mod view_order;

#[cfg(feature = "cull")]
pub use crate::cull::Culled;
pub use crate::{culling::Culling, error::DrawError};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{
    compose::sample_module,
    draw::QuadDraw,
    spec::{ContextWgsl, DrawSpec},
    store::upload_positions,
    view_order::{OrderSource, Provided, Sight, ViewOrder},
};
