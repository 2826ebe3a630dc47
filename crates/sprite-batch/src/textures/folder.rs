//! Loading from the disk.

use std::path::{Path, PathBuf};

use spriggan_source_file::Files;

use crate::Textures;

/// # Loading files
impl Textures {
    /// A store whose keys are paths in `folder`. Backslashes and wrong letter case are forgiven. A key that leads out
    /// of the folder fails, so keys may come from a saved game or a mod.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self::from_fn(move |key| files_in(&folder).image(key).map_err(|error| error.fault))
    }
}

pub(super) fn files_in(folder: &Path) -> Files<'static> {
    Files::beside(folder.join("any")).confined_to(folder)
}
