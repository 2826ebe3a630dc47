//! What a crate needs to add a kind of drawing to Spriggan. Spriggan's own extensions are written with the same things, and
//! the manual's page on extending walks through them.
//!
//! | To add | Implement or use | Give it to a store with |
//! |---|---|---|
//! | a value for each sprite | [`Attribute`], or [`Column`] | [`Slots::set_attribute`], [`Slots::column_or_default`] |
//! | values for a whole layer, which shaders read | [`Table`] | [`Slots::column_or_default`] |
//! | any other state | any type | [`Slots::extension_or_default`] |
//! | WGSL | [`ShaderHook`], and a [`Twin`] for picking | [`Slots::set_hook`] |
//! | an order | `SortKey`, with the feature `order` | `SortedOrder::set_key` |
//! | a timed effect | `Effect`, with the feature `effects` | `Affect::start_effect` |
//! | something that is not a quad | [`Drawable`] | [`HasDrawable::set_drawable`] |

pub use spriggan_engine_core::{Bound, Draw, DrawSlot, GpuBuffer, Pipeline, Resource, ShaderSource, Uniforms};
pub use spriggan_gpu_array::{ArrayStorage, Changes, Cursor, GpuArray, GpuColumn, SlotChange, Tracked};
#[cfg(feature = "effects")]
pub use spriggan_sprite_effects::{Effect, applied_effect, own_effect};
#[cfg(feature = "order")]
pub use spriggan_sprite_order::{SortKey, SortedOrder, update_keys};
pub use spriggan_sprite_pipeline::{AtlasWgsl, Element, GpuAtlas};
pub use spriggan_sprite_renderer::{Drawable, HasDrawable, LayerView};
#[cfg(feature = "shader")]
pub use spriggan_sprite_shader::CheckHook;
pub use spriggan_sprite_store::{
    Attribute, Column, Fragment, Growth, Phase, Pose, Quad, Quads, Scroll, ShaderHook, Step, Table, Twin, Z,
};

#[cfg(doc)]
use crate::Slots;
