//! 2D layers inside a 3D scene. A *hosted* layer is still measured in pixels, but each of its sprites has a depth, so
//! meshes and billboards can hide it. An *anchor* keeps a sprite over a point of the world, at the same size however far
//! that is: a nameplate or a map pin.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu};
//! use spriggan_scene::{Camera, Mesh, Scene};
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_scene::{Anchor, Anchored, Hosted, Hosting};
//! use spriggan_sprite_store::Sprite;
//!
//! let mut wall = Mesh::cuboid([4.0, 4.0, 0.2]).at([2.0, 0.0, 1.0]).color(Color::hex(0x808080));
//! let mut plates = Layer::new(&Atlas::new());
//! plates.enable_hosting(Hosting::TEST)?;
//! let plate = plates.add(Sprite::new(FrameId::SOLID).size([16.0, 4.0]))?;
//! plates.set_anchor(plate, Anchor::at([0.0, 0.0, 0.0]))?;
//!
//! let mut scene = Scene::new(Camera::perspective(0.8, 0.1, 100.0).at([0.0, 0.0, 6.0]));
//! let image = Gpu::new()?.render_image([32, 32], |frame| frame.draw(&mut scene, (&mut wall, plates.in_scene())))?;
//! assert_eq!([12, 20].map(|x| image.pixel([x, 16])), [Some(Color::WHITE), Some(Color::hex(0x808080))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anchored;
mod depths;
mod hosted;
mod hosting;
mod scene_layer;

pub use crate::{
    anchored::{Anchor, Anchored},
    hosted::Hosted,
    hosting::{Hosting, ViewportFit},
    scene_layer::SceneLayer,
};
