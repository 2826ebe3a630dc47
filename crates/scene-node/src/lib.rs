//! A [`Node`] is a place in a 3D world that other things can follow. Meshes have one, billboards lend one, and a program
//! makes its own for an object that Spriggan knows nothing of.
//!
//! ```
//! use spriggan_scene_node::Node;
//!
//! let ship = Node::at([100.0, 0.0, 0.0]);
//! let mast = Node::at([0.0, 8.0, 0.0]);
//! mast.set_parent(&ship)?;
//! ship.set_position([120.0, 0.0, 5.0]);
//! assert_eq!(mast.world_position().to_array(), [120.0, 8.0, 5.0]);
//! assert!(ship.set_parent(&mast).is_err());
//! # Ok::<(), spriggan_scene_node::CycleError>(())
//! ```

mod node;

pub use crate::node::{CycleError, Node};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::node::OwnedNode;
