//! Draws 2D layers, in a pass of its own or in a host's. [`SpriteRenderer`] is one view: a camera, a viewport and a
//! background. Use one for the world and another for the HUD, or one for each half of a split screen.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu};
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_renderer::SpriteRenderer;
//! use spriggan_sprite_store::Sprite;
//!
//! let mut layer = Layer::new(&Atlas::new());
//! layer.add(Sprite::rect([2.0, 2.0], [4.0, 4.0], Color::WHITE))?;
//!
//! let mut renderer = SpriteRenderer::new().with_background(Color::hex(0x204060));
//! let image = Gpu::new()?.render_image([8, 8], |frame| frame.draw(&mut renderer, &mut layer))?;
//! assert_eq!(image.pixel([1, 1]), Some(Color::hex(0x204060)));
//! assert_eq!(image.pixel([2, 2]), Some(Color::WHITE));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "groups")]
mod compositor;
mod draw_list;
mod drawable;
mod flat_view;
#[cfg(feature = "lights")]
mod light_source;
#[cfg(feature = "lights")]
mod lighting;
mod renderer;
#[cfg(feature = "multisample")]
mod samples;
mod sprites;
mod view_order;

#[cfg(feature = "lights")]
pub use crate::lighting::Lighting;
pub use crate::{
    drawable::{Drawable, HasDrawable, LayerView},
    renderer::SpriteRenderer,
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
#[cfg(feature = "groups")]
pub use crate::{
    compositor::{Composited, Compositor},
    draw_list::LayerDraw,
    drawable::has_drawable,
};
#[doc(hidden)]
pub use crate::{flat_view::FlatView, view_order::ViewOrder};
#[doc(hidden)]
#[cfg(feature = "lights")]
pub use crate::{
    light_source::{LightSource, LitBy},
    lighting::LightRules,
};
