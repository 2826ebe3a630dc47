//! Workloads with a size and a baseline of their own.

mod billboards;

use clap::ValueEnum;
use spriggan::Gpu;

use crate::measure::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Study {
    /// Blended billboards under an orbiting camera, beside bare wgpu.
    Billboards,
}

impl Study {
    /// `count` takes the place of the study's own.
    pub(crate) fn run(self, gpu: &Gpu, count: Option<u32>, frames: u32) -> spriggan::Result<Vec<Row>> {
        match self {
            Self::Billboards => billboards::run(gpu, count, frames),
        }
    }
}
