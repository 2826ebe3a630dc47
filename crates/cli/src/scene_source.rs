use std::path::{Path, PathBuf};

use serde_json::Value;
use spriggan::{
    Result,
    scene_file::{Files, Refusal, Refused, Stage, Warning},
};

use crate::output::{self, counted};

/// Adds every file that it reads to `paths`, even if it fails.
pub(crate) fn read(file: &Path, paths: &mut Vec<PathBuf>) -> Result<Stage, Refused> {
    let mut files = Files::beside(file);
    let stage = Stage::load_with(file, &mut files);
    paths.extend([file.to_owned()].into_iter().chain(files.paths().iter().cloned()));
    stage
}

pub(crate) fn findings(outcome: &Result<Stage, Refused>) -> (&[Refusal], &[Warning]) {
    match outcome {
        Ok(stage) => (&[], stage.warnings()),
        Err(refused) => (&refused.refusals, &refused.warnings),
    }
}

/// Like [`read`], and reports each fault and warning on a line of its own.
pub(crate) fn load(file: &Path, paths: &mut Vec<PathBuf>) -> Result<Stage> {
    let outcome = read(file, paths);
    let (refusals, warnings) = findings(&outcome);
    warnings.iter().for_each(|warning| output::report("warning", warning));
    refusals.iter().for_each(|refusal| output::report("error", refusal));
    outcome.map_err(|refused| summary(file, &refused.refusals).into())
}

pub(crate) fn summary(file: &Path, refusals: &[Refusal]) -> String {
    format!("{} has {}", file.display(), counted(refusals.len(), "fault"))
}

/// Whether a file means to be a scene and not a sheet, even if it is broken.
pub(crate) fn is_scene(file: &Path) -> bool {
    let bytes = spriggan_source_file::read(file).unwrap_or_default();
    let text = spriggan_source_file::decode_text(&bytes).unwrap_or_default();
    match serde_json::from_str::<Value>(&text) {
        Ok(json) => {
            let has_any = |keys: &[&str]| keys.iter().any(|key| json.get(key).is_some());
            has_any(&["entities", "camera", "version"]) && !has_any(&["frames", "textures", "ATLAS"])
        }
        Err(_) => text.contains("\"entities\""),
    }
}
