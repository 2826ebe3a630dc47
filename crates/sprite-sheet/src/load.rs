use std::{
    fs,
    path::{Path, PathBuf},
};

use spriggan_engine_core::Image;
use spriggan_sprite_atlas::{Atlas, Sheet};

use crate::{SheetError, read_into};

/// Adds the sheet at `path` to `atlas`. Its images are found relative to it; where it names none, or one that is not
/// there, the PNG with the sheet's own name is used.
pub fn load_into(atlas: &Atlas, path: impl AsRef<Path>) -> Result<Sheet, SheetError> {
    let path = path.as_ref();
    fs::read(path)
        .map_err(SheetError::from)
        .and_then(|bytes| read_into(atlas, &bytes, |name| Image::open(image_path(path, name))))
        .map_err(|source| SheetError::InFile { path: path.to_owned(), source: source.into() })
}

fn image_path(sheet: &Path, name: &str) -> PathBuf {
    let named = sheet.parent().unwrap_or(sheet).join(name.replace('\\', "/"));
    let namesake = sheet.with_extension("png");
    if name.is_empty() || (!named.is_file() && namesake.is_file()) { namesake } else { named }
}
