//! The pictures to pack, and their names.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Component, Path, PathBuf},
};

use spriggan::Result;

use crate::output;

const EXTENSIONS: [&str; 7] = ["png", "apng", "jpg", "jpeg", "webp", "gif", "bmp"];

/// Each file once, by its path from the folder that holds them all. Those of `old_sheet` are not taken from a folder.
pub(super) fn named(given: &[PathBuf], old_sheet: &BTreeSet<PathBuf>) -> Result<BTreeMap<String, PathBuf>> {
    let mut walk = Walk { files: Vec::new(), entered: BTreeSet::new(), links: Vec::new(), old_sheet };
    let mut root = None::<PathBuf>;
    for path in given {
        let whole = tidied(path)?;
        let folder = if path.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
        let shared = root.as_deref().unwrap_or(folder).ancestors().find(|ancestor| folder.starts_with(ancestor));
        root = Some(shared.map(Path::to_owned).unwrap_or_default());
        if path.is_dir() { walk.enter(path)? } else { walk.files.push(path.clone()) }
    }
    while let Some(link) = walk.links.pop() {
        walk.follow(&link)?;
    }
    let mut named = BTreeMap::new();
    for file in walk.files {
        let whole = tidied(&file)?;
        let parts = whole.strip_prefix(root.as_deref().unwrap_or(&whole)).unwrap_or(&whole).iter();
        let name = parts.map(|part| part.to_str()).collect::<Option<Vec<_>>>();
        named.insert(name.ok_or_else(|| format!("{}: its name is not Unicode", file.display()))?.join("/"), file);
    }
    if named.is_empty() {
        Err("there is no PNG, JPEG, WebP, GIF or BMP file in those folders".into())
    } else {
        Ok(named)
    }
}

struct Walk<'a> {
    files: Vec<PathBuf>,
    /// With their links followed. Each folder is packed once, so that links cannot lead round or multiply.
    entered: BTreeSet<PathBuf>,
    /// Links to folders wait, so that a folder that is also there by its own name has that one.
    links: Vec<PathBuf>,
    old_sheet: &'a BTreeSet<PathBuf>,
}

impl Walk<'_> {
    fn follow(&mut self, link: &Path) -> Result {
        let real = fs::canonicalize(link)?;
        let leads_back = fs::canonicalize(link.parent().unwrap_or(link))?.starts_with(&real);
        if leads_back || self.entered.contains(&real) {
            skip(link, "it leads to a folder that is packed already, or to one around it");
            return Ok(());
        }
        self.enter(link)
    }

    fn enter(&mut self, folder: &Path) -> Result {
        let unreadable = |error| format!("{}: {error}", folder.display());
        if !self.entered.insert(fs::canonicalize(folder).map_err(unreadable)?) {
            return Ok(());
        }
        let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(unreadable)?;
        paths.sort();
        for path in paths {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let is_picture =
                path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)));
            let is_old = || fs::canonicalize(&path).is_ok_and(|real| self.old_sheet.contains(&real));
            match () {
                () if is_hidden => skip(&path, "it is hidden"),
                () if path.is_dir() && path.is_symlink() => self.links.push(path),
                () if path.is_dir() => self.enter(&path)?,
                () if !path.is_file() => skip(&path, "it is no plain file, or a link to nothing"),
                () if !self.old_sheet.is_empty() && is_old() => {
                    skip(&path, "it is part of the sheet that is being replaced");
                }
                () if !is_picture => skip(&path, "it is not named as a PNG, JPEG, WebP, GIF or BMP"),
                () => self.files.push(path),
            }
        }
        Ok(())
    }
}

fn skip(path: &Path, why: &str) {
    output::report("warning", format_args!("{} is skipped: {why}", path.display()));
}

/// Absolute and with no `..`, but with its links as they are, since a frame is named for the link.
fn tidied(path: &Path) -> Result<PathBuf> {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir { _ = tidy.pop() } else { tidy.push(part) }
    }
    Ok(tidy)
}
