//! Workloads with a size and a baseline of their own.

mod billboards;
mod ecs;
mod effects;
mod labels;
mod survivors;
mod tilemap;

use clap::ValueEnum;
use spriggan::Gpu;

use crate::measure::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Study {
    /// Blended billboards under an orbiting camera, beside bare wgpu.
    Billboards,
    /// Moving entities, and then the same with 64 textures.
    Ecs,
    /// A palette swap, an outline and a dissolve on every sprite, beside none.
    Effects,
    /// `survivors` with damage numbers that change.
    Labels,
    /// A horde that moves, animates, y-sorts, flashes and dies.
    Survivors,
    /// Panning a huge map, beside a small one.
    Tilemap,
}

impl Study {
    /// `count` takes the place of the study's own.
    pub(crate) fn run(self, gpu: &Gpu, count: Option<u32>, frames: u32) -> spriggan::Result<Vec<Row>> {
        let run = match self {
            Self::Billboards => billboards::run,
            Self::Ecs => ecs::run,
            Self::Effects => effects::run,
            Self::Labels => labels::run,
            Self::Survivors => survivors::run,
            Self::Tilemap => tilemap::run,
        };
        run(gpu, count, frames)
    }
}
