//! Two things that Spriggan lacks, added from outside with only its documented items. `docs/extending.md` walks through them.

mod ribbon;
mod shine;

pub use crate::{ribbon::Ribbon, shine::Shine};
