mod map;
mod sheet;

use clap::Args;
use serde_json::Value;
use spriggan::Result;

use crate::{
    input::Kind,
    map_source,
    output::{self, counted},
    source::Source,
};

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

/// A heading that counts its rows, and those in two columns.
fn section(noun: &str, rows: Vec<(String, String)>) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    let heading = format!("\n\n{}", counted(rows.len(), noun));
    rows.into_iter().fold(heading, |text, (name, rest)| text + "\n  " + format!("{name:width$}  {rest}").trim_end())
}

/// With the digits that an `f32` has, and no sign on zero.
fn number_of(value: f32) -> Value {
    (value + 0.0).to_string().parse().unwrap_or(Value::Null)
}
