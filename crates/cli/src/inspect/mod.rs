mod map;
mod sheet;

use clap::Args;
use spriggan::Result;

use crate::{input::Kind, map_source, output, source::Source};

#[derive(Args)]
pub(crate) struct Inspect {
    #[command(flatten)]
    source: Source,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(crate) fn run(self) -> Result {
        let Self { source, json } = self;
        if source.input.kind() == Some(Kind::Map) {
            source.check_has_no_image("a map")?;
            return output::print(&map::list(&map_source::read(&source.input, &mut Vec::new())?, json)?);
        }
        output::print(&sheet::list(&source.load(&mut Vec::new())?, json)?)
    }
}
