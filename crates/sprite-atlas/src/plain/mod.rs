//! An atlas that only grows, which is what a program gets without the feature `streaming`.

mod changes;
mod holds;

pub use self::holds::Holds;
