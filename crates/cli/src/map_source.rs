use std::path::PathBuf;

use spriggan::{
    Atlas, Result, Sampling,
    map::{Level, MapFile},
};

use crate::{input::Input, output};

/// Adds every file that it reads to `paths`, even if it fails.
pub(crate) fn read(input: &Input, paths: &mut Vec<PathBuf>) -> Result<MapFile> {
    Ok(input.read(paths, |file, files| MapFile::load_with(&Atlas::with_sampling(Sampling::NEAREST), file, files))?)
}

/// Like [`read`], and reports each warning.
pub(crate) fn load(input: &Input, paths: &mut Vec<PathBuf>) -> Result<MapFile> {
    let map = read(input, paths)?;
    map.warnings.iter().for_each(|warning| output::report("warning", warning));
    Ok(map)
}

/// Adds the pictures of its entities to their layers.
pub(crate) fn show_entities(level: &mut Level) -> Result {
    for layer in &mut level.layers {
        layer.sprites.extend(layer.objects.iter().flat_map(|object| object.picture.iter().copied()))?;
    }
    Ok(())
}
