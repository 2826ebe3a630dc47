//! 2D lights, with normal maps and soft shadows. Each sprite is shaded as it is drawn, so a lit layer is still one draw, in its
//! own order.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu};
//! use spriggan_sprite_2d::{Layer, Rect};
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_light::{Light2d, Lights, Occluder, Shadows};
//! use spriggan_sprite_renderer::SpriteRenderer;
//! use spriggan_sprite_store::Sprite;
//!
//! let mut floor = Layer::new(&Atlas::new());
//! floor.add(Sprite::rect([0.0, 0.0], [64.0, 64.0], Color::WHITE))?;
//!
//! let mut lights = Lights::new();
//! lights.add(Light2d::point([8.0, 32.0], 100.0).shadows(Shadows::Soft(2.0)))?;
//! lights.add_occluder(Occluder::rect(Rect::new([24.0, 24.0], [8.0, 16.0])))?;
//!
//! let image = Gpu::new()?.render_image([64, 64], |frame| frame.draw(&mut SpriteRenderer::new(), lights.on(&mut floor)))?;
//! assert!(image.pixel([16, 32]).is_some_and(|color| color.r > 200));
//! assert_eq!(image.pixel([48, 32]), Some(Color::BLACK));
//! assert_eq!(lights.brightness_at([48.0, 32.0])?, 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Lets lights shine on |
//! |---|---|
//! | `batch` | a `Batch` |
//! | `ecs` | a hecs `World` |

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod beam;
mod blocker;
mod bvh;
mod carrier;
mod error;
mod followers;
mod grid;
mod layer;
mod lending;
mod light;
mod light_set;
mod lights;
mod occluder;
mod occluder_set;
mod outlines;
mod queries;
mod record;
mod shadow;
mod shadow_bins;
mod shine;
mod slab;
#[cfg(test)]
mod tests;
mod views;
mod world;

pub use crate::{
    error::LightError,
    layer::Lit,
    lending::Illuminated,
    light::{Light2d, LightKind, Shadows},
    lights::{LightId, Lights, OccluderId},
    occluder::Occluder,
    world::LightStats,
};
