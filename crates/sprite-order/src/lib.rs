//! The order provider that y-sort, z order and containers share. A store has one provider, yet a y-sorted layer may
//! hold groups, so [`SortedOrder`] takes its two halves apart: a [`SortKey`] for the sprites at the top level, and a
//! [`Nesting`] that keeps each group together. It remembers keys and tie ranks, and sorts only when one has changed.
//! When few have, it moves only those.
//!
//! ```
//! use spriggan_sprite_2d::{Flat, Layer, LayerSlots};
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_order::{SortKey, SortedOrder, update_keys};
//! use spriggan_sprite_store::{Changes, Cursor, Sprite};
//!
//! #[derive(Debug)]
//! struct LeftToRight;
//!
//! impl SortKey<Flat> for LeftToRight {
//!     fn name(&self) -> &'static str {
//!         "x-sort"
//!     }
//!
//!     fn changes<'a>(&self, slots: &'a LayerSlots, cursor: &mut Cursor) -> Option<Changes<'a>> {
//!         Some(slots.positions().changes_since(cursor))
//!     }
//!
//!     fn update(&self, slots: &LayerSlots, start: usize, keys: &mut [u32]) {
//!         update_keys(keys, slots.positions()[start..].iter().map(|position| position.x));
//!     }
//! }
//!
//! let mut layer = Layer::new(&Atlas::new());
//! layer.extend([9.0, 3.0].map(|x| Sprite::new(FrameId::SOLID).at([x, 0.0])))?;
//! SortedOrder::set_key(layer.slots_mut(), LeftToRight)?;
//! assert!(layer.slots().place(0) > layer.slots().place(1));
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

mod gpu_keys;
mod keys;
mod list;
mod ranks;
mod sorted_order;
mod ties;

pub use spriggan_sprite_sort::{SortMethod, float_key};

pub use crate::{
    keys::{SortKey, update_keys},
    sorted_order::{Sorted, SortedOrder},
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{
    keys::YBiases,
    ties::{FixedRanks, Nesting},
};
