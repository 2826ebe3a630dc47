//! An atlas that art can leave, which is what a program gets with the feature `streaming`.
//!
//! What is added together, such as a sheet or a level, is a *bundle*, and leaves together. Equal pages share one *picture*.

mod changes;
mod holds;
pub(crate) mod ledger;
mod picture;
mod removal;
mod replacement;

pub use self::{holds::Holds, picture::PagePicture};
