use std::path::{Path, PathBuf};

use spriggan::{
    Result,
    scene_file::{Refusal, Refused, Stage, Warning},
};

use crate::{
    input::Input,
    output::{self, counted},
};

/// Adds every file that it reads to `paths`, even if it fails.
pub(crate) fn read(input: &Input, paths: &mut Vec<PathBuf>) -> Result<Stage, Refused> {
    input.read(paths, |file, files| Stage::load_with(file, files))
}

pub(crate) fn findings(outcome: &Result<Stage, Refused>) -> (&[Refusal], &[Warning]) {
    match outcome {
        Ok(stage) => (&[], stage.warnings()),
        Err(refused) => (&refused.refusals, &refused.warnings),
    }
}

/// Like [`read`], and reports each fault and warning on a line of its own.
pub(crate) fn load(input: &Input, paths: &mut Vec<PathBuf>) -> Result<Stage> {
    let outcome = read(input, paths);
    let (refusals, warnings) = findings(&outcome);
    warnings.iter().for_each(|warning| output::report("warning", warning));
    refusals.iter().for_each(|refusal| output::report("error", refusal));
    outcome.map_err(|refused| summary(&input.file, &refused.refusals).into())
}

pub(crate) fn summary(file: &Path, refusals: &[Refusal]) -> String {
    format!("{} has {}", file.display(), counted(refusals.len(), "fault"))
}
