use clap::Args;
use serde_json::json;
use spriggan::Result;

use crate::{
    input::{Input, Kind},
    output, scene_source,
};

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    input: Input,
    /// Print the faults and warnings as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(crate) fn run(self) -> Result {
        if !self.json {
            self.input.check_kind("check", &[Kind::Scene])?;
            scene_source::load(&self.input, &mut Vec::new())?;
            return output::print(&format!("{} is a good scene", output::inert(self.input.file.display())));
        }
        let outcome = scene_source::read(&self.input, &mut Vec::new());
        let (refusals, warnings) = scene_source::findings(&outcome);
        let errors = refusals.iter().map(|fault| {
            json!({ "code": fault.code.to_string(), "entity": fault.entity, "path": fault.path, "message": fault.message })
        });
        let warnings =
            warnings.iter().map(|note| json!({ "entity": note.entity, "path": note.path, "message": note.message }));
        let (errors, warnings): (Vec<_>, Vec<_>) = (errors.collect(), warnings.collect());
        output::print(&format!("{:#}", json!({ "ok": outcome.is_ok(), "errors": errors, "warnings": warnings })))?;
        if outcome.is_ok() { Ok(()) } else { Err(scene_source::summary(&self.input.file, refusals).into()) }
    }
}
