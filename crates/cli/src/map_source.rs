use std::path::{Path, PathBuf};

use spriggan::{
    Atlas, Result, Sampling,
    map::{Files, Level, MapFile, MapFormat},
};

use crate::output;

/// Whether a file means to be a map, even if it is broken.
pub(crate) fn is_map(file: &Path) -> bool {
    let has_extension = |extension| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    ["tmx", "tmj", "ldtk"].into_iter().any(has_extension)
        || spriggan_source_file::read(file).is_ok_and(|bytes| MapFormat::of(&bytes).is_some())
}

/// Adds every file that it reads to `paths`, even if it fails.
pub(crate) fn read(file: &Path, paths: &mut Vec<PathBuf>) -> Result<MapFile> {
    let mut files = Files::beside(file);
    let map = MapFile::load_with(&Atlas::with_sampling(Sampling::NEAREST), file, &mut files);
    paths.extend([file.to_owned()].into_iter().chain(files.paths().iter().cloned()));
    Ok(map?)
}

/// Like [`read`], and reports each warning. It gives the levels, of which there is at least one.
pub(crate) fn load(file: &Path, paths: &mut Vec<PathBuf>) -> Result<Vec<Level>> {
    let map = read(file, paths)?;
    map.warnings.iter().for_each(|warning| output::report("warning", warning));
    Ok(map.levels)
}
