//! A small 3D scene: a [`Camera`], lights, fog, plain [`Mesh`]es, and any other [`Renderable`]. It is here so that
//! billboards have a world to stand in. It does not know what a sprite is, and it is no model renderer.
//!
//! The world is right-handed with +Y up. Positions are `f64`, and the camera's is taken off before anything is rounded.
//!
//! | Type | Is for |
//! |---|---|
//! | [`Scene`] | a program with no 3D renderer: it has a background, a depth buffer and multisampling |
//! | [`SceneView`] | a host's own pass, with the host's matrices |
//! | [`ScenePicker`] | asking the GPU what is at a pixel |
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu};
//! use spriggan_scene::{Camera, Mesh, Scene, ScenePicker};
//!
//! let camera = Camera::perspective(0.8, 0.1, 100.0).at([0.0, 0.0, 5.0]);
//! let mut scene = Scene::new(camera).with_samples(4);
//! let mut block = Mesh::cuboid([2.0, 2.0, 2.0]).color(Color::hex(0xc87828));
//!
//! let gpu = Gpu::new()?;
//! let image = gpu.render_image([64, 64], |frame| frame.draw(&mut scene, &mut block))?;
//! assert_eq!(image.pixel([32, 32]), Some(Color::hex(0xc87828)));
//!
//! let hit = ScenePicker::new().pick(&gpu, &camera.viewpoint([64, 64])?, [32.0, 32.0], &mut block)?;
//! assert!(hit.is_some_and(|hit| (hit.point.z - 1.0).abs() < 1e-4));
//! # Ok::<(), spriggan_scene::SceneError>(())
//! ```

#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod camera;
mod error;
mod light;
mod mesh;
mod picker;
mod queue;
mod renderable;
mod scene;
mod scene_view;
#[cfg(feature = "soft")]
mod solid_depth;
#[cfg(test)]
mod tests;
mod uniform;
mod view_info;
mod viewpoint;

pub use spriggan_engine_core::{
    Draw, DrawSlot,
    glam::{DVec3, Quat, Vec3},
};
pub use spriggan_scene_node::{CycleError, Node};

pub use crate::{
    camera::{Camera, Projection},
    error::{ItemError, SceneError},
    light::{Ambient, Fog, Light},
    mesh::{Mesh, MeshError, MeshTexture, Vertex},
    picker::{PickAnswer, SceneHit, ScenePicker},
    renderable::{Bucket, Renderable},
    scene::Scene,
    scene_view::SceneView,
    view_info::ViewInfo,
    viewpoint::{Projected, Ray, Viewpoint},
};

#[doc(hidden)]
pub mod macro_support {
    pub use spriggan_engine_core::{Lend, LendMut};
}
