//! Draws billboard systems, in a [`Scene`](spriggan_scene::Scene) or through a
//! [`SceneView`](spriggan_scene::SceneView) in a host's pass. Lend each with [`in_scene`](BillboardsInScene::in_scene).
//!
//! A blended system is drawn from far to near through an order buffer, so its records never move. Each view sorts for
//! itself, and only when its camera has turned or a billboard has moved. A cut-out system writes depth, and sorts only
//! while some of it is faded.
//! Billboards of one system sort among each other whatever sheet they show, and whole systems go by their centres.
//!
//! ```
//! use spriggan_billboard::Billboards;
//! use spriggan_billboard_scene::BillboardsInScene;
//! use spriggan_engine_core::{Color, Gpu};
//! use spriggan_scene::{Camera, Scene};
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_store::Sprite;
//!
//! let mut sparks = Billboards::new(&Atlas::new());
//! sparks.add(Sprite::new(FrameId::SOLID).size([1.0, 1.0]).tint(Color::hex(0xffcc00)))?;
//!
//! let mut scene = Scene::new(Camera::perspective(0.8, 0.1, 100.0).at([3.0, 2.0, 4.0]).looking_at([0.0; 3]));
//! let image = Gpu::new()?.render_image([32, 32], |frame| frame.draw(&mut scene, sparks.in_scene()))?;
//! assert_eq!(image.pixel([16, 16]), Some(Color::hex(0xffcc00)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod depth_sort;
mod draw;
mod in_scene;
#[cfg(feature = "lights")]
mod maps;
mod shading;
#[cfg(feature = "soft")]
mod soft;
#[cfg(test)]
mod tests;

pub use spriggan_sprite_sort::SortMethod;

pub use crate::in_scene::{BillboardsInScene, SceneBillboards};
#[cfg(feature = "soft")]
pub use crate::soft::Soft;
