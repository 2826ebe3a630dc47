//! Sprites that stand in a 3D world, as plain data. [`Billboards`] holds them, with the same index API, columns and
//! extensions as a 2D layer. `spriggan-billboard-scene` draws them.
//!
//! Sizes are in the world's units, and a pivot is still measured from the picture's top left.
//!
//! ```
//! use spriggan_billboard::Billboards;
//! use spriggan_scene_node::Node;
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_store::Sprite;
//!
//! let mut flags = Billboards::upright(&Atlas::new()).with_cutoff(0.5)?;
//! let flag = flags.add(Sprite::new(FrameId::SOLID).size([1.5, 1.0]).pivot([0.0, 0.0]))?;
//!
//! let ship = Node::at([40.0, 0.0, -7.0]);
//! flags.follow(flag, &ship, [0.0, 6.0, 0.0])?;
//! assert_eq!(flags.get(flag)?.position().to_array(), [40.0, 6.0, -7.0]);
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

mod billboards;
mod blob_shadows;
mod following;
mod orientation;
mod spatial;
mod style;
#[cfg(test)]
mod tests;

pub use crate::{
    billboards::Billboards,
    blob_shadows::BlobShadows,
    orientation::Orientation,
    spatial::{Billboard, BillboardSlots, Spatial},
    style::Style,
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{
    following::{keep_with, move_followers, move_lent_nodes},
    orientation::ViewAxes,
    spatial::Remainder,
    style::Mixing,
};
