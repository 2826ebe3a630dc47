//! Tiled's maps and worlds. XML and JSON are parsed into one model, of which levels are then built.

mod build;
mod geometry;
mod model;
mod parse;

use spriggan_source_file::{Budget, Files, Text};
use spriggan_sprite_atlas::Atlas;

pub(super) use self::model::World;
use super::Source;
use crate::{Level, MapFault};

impl World {
    /// `name` is the file's, without its folder or extension. A map alone is a world with no name.
    pub(super) fn read(
        name: &str,
        text: &Text<'_>,
        files: &mut Files<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, MapFault> {
        parse::first_file(name, text, files, warnings)
    }
}

impl Source for World {
    fn build(&self, atlas: &Atlas, budget: &mut Budget, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        build::levels(self, atlas, budget, warnings)
    }
}
