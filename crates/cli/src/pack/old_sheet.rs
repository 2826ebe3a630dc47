//! The sheet that is being replaced.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use spriggan_source_file::{Files, Text, json};

/// The sheet's own files, with their links followed: itself, its related sheets, and the pages that those name. A
/// picture that a reader would only fall back on is not among them. `numbered` are the sheets that further pages would
/// have, which an earlier run may have left.
pub(super) fn files_of(sheet: &Path, numbered: impl Iterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    let own_name = Value::from(sheet.file_name().unwrap_or_default().to_string_lossy());
    let is_left_over = |path: &PathBuf| {
        let meta = read(path).and_then(|mut other| other.get_mut("meta").map(Value::take)).unwrap_or_default();
        meta["app"] == "spriggan"
            && meta["related_multi_packs"].as_array().is_some_and(|names| names.contains(&own_name))
    };
    let (mut files, mut waiting) = (BTreeSet::new(), vec![sheet.to_owned()]);
    waiting.extend(numbered.take_while(is_left_over));
    while let Some(path) = waiting.pop() {
        let Some(real) = fs::canonicalize(&path).ok().filter(|real| !files.contains(real)) else { continue };
        let Some(sheet) = read(&path).filter(|sheet| sheet.get("frames").or(sheet.get("textures")).is_some()) else {
            continue;
        };
        files.insert(real);
        let beside = |name: &Value| Some(path.parent()?.join(name.as_str()?));
        let pages = sheet["textures"].as_array().into_iter().flatten().chain([&sheet["meta"]]);
        files.extend(pages.filter_map(|page| fs::canonicalize(beside(&page["image"])?).ok()));
        waiting.extend(sheet["meta"]["related_multi_packs"].as_array().into_iter().flatten().filter_map(beside));
    }
    files
}

fn read(path: &Path) -> Option<Value> {
    json::parse(&Text::decode(&Files::read_path(path).ok()?).ok()?).ok()
}
