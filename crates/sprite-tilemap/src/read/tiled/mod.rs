//! Tiled's maps and worlds. XML and JSON are parsed into one model, of which levels are then built.

mod build;
mod geometry;
mod model;
mod parse;

pub(super) use self::parse::read_world;
