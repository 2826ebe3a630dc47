//! Textured 2D meshes, for skeletal animation, ropes and trails. A mesh is one sprite that is drawn as many triangles, so it sorts as
//! one thing and shares its layer's draw.
//!
//! The crates that draw it need their feature `pieces`, which `spriggan` turns on. Without it they return an error.
//!
//! ```
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_2d::{Layer, Rect};
//! use spriggan_sprite_atlas::Atlas;
//! use spriggan_sprite_mesh::{Mesh2d, Meshes2d, Vertex2d};
//!
//! let atlas = Atlas::new();
//! let cloth = atlas.add_image(Image::from_fn([8, 8], |_, _| Color::WHITE)?)?;
//! let corners = [([0.0, 0.0], [0.0, 0.0]), ([32.0, 8.0], [1.0, 0.5]), ([0.0, 16.0], [0.0, 1.0])];
//!
//! let mut pennant = Mesh2d::new();
//! pennant.push(cloth, corners.map(|(position, uv)| Vertex2d::new(position, uv)), [0, 1, 2]);
//!
//! let mut layer = Layer::new(&atlas);
//! layer.spawn_mesh([10.0, 10.0], &pennant)?;
//! assert_eq!(layer.bounds(), Some(Rect::new([10.0, 10.0], [32.0, 16.0])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod mesh;
mod meshes;
mod record;
mod rope;
mod trail;

pub use crate::{
    error::Mesh2dError,
    mesh::{Mesh2d, Vertex2d},
    meshes::Meshes2d,
    rope::Rope,
    trail::Trail,
};
