//! LDtk's projects.

mod entities;
mod fields;
mod levels;
mod project;
mod schema;
mod tiles;

pub(super) use self::project::Parsed;
