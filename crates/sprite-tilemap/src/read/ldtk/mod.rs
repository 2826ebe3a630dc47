//! LDtk's projects.

mod entities;
mod fields;
mod levels;
mod project;
mod schema;
mod tiles;

use spriggan_source_file::Budget;
use spriggan_sprite_atlas::Atlas;

pub(super) use self::project::Parsed;
use super::Source;
use crate::{Level, MapFault};

impl Source for Parsed {
    fn build(&self, atlas: &Atlas, budget: &mut Budget, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        levels::build(self, atlas, budget, warnings)
    }
}
