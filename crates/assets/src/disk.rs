//! Runs jobs on threads, from a folder.

use std::path::{Path, PathBuf};

use spriggan_source_file::{Files, Workers};

use crate::{error::Cause, job::Run};

#[derive(Debug)]
pub(crate) struct Source(Workers<Run>);

impl Source {
    pub(crate) fn new(folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self(Workers::new(move |mut run: Run| {
            if run.job.is_wanted() {
                let mut paths = Vec::new();
                run.report.outcome = Some(read(&folder, &run, &mut paths));
                run.report.paths = paths;
            }
        }))
    }

    pub(crate) fn start(&mut self, run: Run) {
        if let Err((mut run, error)) = self.0.run(run) {
            run.report.outcome = Some(Err(error.into()));
        }
    }
}

fn read(folder: &Path, run: &Run, paths: &mut Vec<PathBuf>) -> Result<(), Cause> {
    let mut first = Files::beside(folder.join("any")).confined_to(folder);
    let bytes = first.bytes(&run.name).map_err(|error| error.fault);
    paths.push(first.paths().first().cloned().unwrap_or_else(|| folder.join(Files::join("", &run.name))));
    let mut files = Files::beside(&paths[0]).confined_to(folder);
    let outcome = run.job.read(&run.name, &bytes?, &mut files);
    paths.extend_from_slice(files.paths());
    outcome
}
