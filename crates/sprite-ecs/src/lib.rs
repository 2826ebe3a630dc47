//! Draws a [`hecs::World`]. Entities hold plain components and no render object: each frame, [`WorldRenderer`] pushes
//! them to a batch, and draws that through every camera.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu, Image};
//! use spriggan_sprite_batch::Texture;
//! use spriggan_sprite_ecs::{Camera2d, CameraBundle, Position, SpriteBundle, WorldRenderer, hecs::World};
//!
//! let mut renderer = WorldRenderer::new();
//! renderer.textures_mut().replace("crate", Image::from_fn([2, 2], |_, _| Color::hex(0xc87828))?)?;
//!
//! let mut world = World::new();
//! CameraBundle::new(Camera2d::zoomed(2.0)).spawn(&mut world);
//! SpriteBundle::new(Texture::new("crate")).with(Position::new(3.0, 0.0)).spawn(&mut world);
//!
//! let image = Gpu::new()?.render_image([16, 16], |frame| frame.draw(&mut renderer, &mut world))?;
//! assert_eq!(image.pixel([14, 8]), Some(Color::hex(0xc87828)));
//! assert!(renderer.faults().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Components
//!
//! An entity is a sprite while it has [`Drawn`]. All the others may be left out.
//!
//! | Component | Says | Without it |
//! |---|---|---|
//! | `Texture`, `TextureId`, or `FrameId` of an added atlas | what it shows | one white pixel |
//! | [`Position`], [`Rotation`], [`Scale`], `Flip` | how it lies | at the origin, as drawn |
//! | [`Size`], [`Pivot`] | its size before scaling, and the point that it turns about | its frame's |
//! | [`Tint`], `Blend`, `Sampling`, [`Tiling`] | how it is painted | plainly |
//! | [`RenderOrder`], [`SortByY`] | what it is in front of | by texture, and then by entity |
//! | [`Parent`] | whose space it is in | the world's |
//! | `Animation<Texture>`, `Animation<FrameId>` | a clip, whose frame it shows instead | |
//! | `ShaderId`, `ShaderValue` | a custom shader, and its `in.value` | |
//! | `Lighting` | how it takes 2D lights | as the batch does |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `animation` | clips as components |
//! | `shader` | custom shaders as components |
//! | `lights` | worlds that 2D lights shine on |
//! | `serde` | `Serialize` and `Deserialize` for the components that are plain data, and hecs's `serialize::row` |

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "animation")]
mod animation;
mod bundle;
mod camera;
mod cameras;
mod components;
mod diagnostics;
mod extract;
mod hierarchy;
mod renderer;

pub use hecs;

#[cfg(feature = "animation")]
pub use crate::animation::EntityClipEvent;
pub use crate::{
    bundle::{CameraBundle, SpriteBundle},
    camera::{Camera2d, CameraTarget},
    components::*,
    diagnostics::{Fault, WorldStats},
    renderer::{Entities, WorldRenderer},
};
