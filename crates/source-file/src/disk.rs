use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{FileFault, name::is_absolute};

/// The largest file that is read from the disk: 1 GiB.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// The bytes of a file that the caller has named.
pub fn read(path: &Path) -> Result<Vec<u8>, FileFault> {
    match fs::metadata(path) {
        Ok(found) if found.len() > MAX_FILE_BYTES => {
            Err(FileFault::TooLarge { bytes: found.len(), limit: MAX_FILE_BYTES })
        }
        Ok(found) if found.is_file() => Ok(fs::read(path)?),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Err(FileFault::NotFound),
    }
}

/// The folder that names are relative to.
#[derive(Debug)]
pub(crate) struct Disk {
    pub(crate) folder: PathBuf,
    pub(crate) confinement: Option<PathBuf>,
}

impl Disk {
    /// Takes a name that has been through [`join`](crate::join).
    pub(crate) fn find(&self, name: &str) -> Result<PathBuf, FileFault> {
        if !is_absolute(name) {
            return self.walk(self.folder.clone(), name);
        }
        // An absolute path is usually a place on the artist's machine, and the file has travelled with its referrer.
        let beside = || self.walk(self.folder.clone(), name.rsplit('/').next().unwrap_or(name));
        let (root, rest) = name.split_at(name.find('/').map_or(0, |slash| slash + 1));
        let written = if Path::new(root).has_root() { self.walk(root.into(), rest) } else { Err(FileFault::NotFound) };
        written.or_else(|fault| beside().map_err(|_| fault))
    }

    /// Goes down `name` from `path`, a part at a time.
    fn walk(&self, mut path: PathBuf, name: &str) -> Result<PathBuf, FileFault> {
        for part in name.split('/') {
            match entry(&path, part) {
                Ok(found) => path = found,
                // Whether a file outside the confinement exists is not the sheet's business either.
                Err(fault) => return self.check_confined(&path).and(Err(fault)),
            }
        }
        self.check_confined(&path)?;
        // A device or a pipe might never end.
        if path.is_file() { Ok(path) } else { Err(FileFault::NotFound) }
    }

    fn check_confined(&self, path: &Path) -> Result<(), FileFault> {
        let Some(folder) = &self.confinement else { return Ok(()) };
        let is_inside = fs::canonicalize(openable(path))?.starts_with(fs::canonicalize(openable(folder))?);
        if is_inside { Ok(()) } else { Err(FileFault::Outside(folder.clone())) }
    }
}

/// The entry of `folder` with this name, or else the only one that differs from it just in letter case.
fn entry(folder: &Path, name: &str) -> Result<PathBuf, FileFault> {
    let exact = folder.join(name);
    if exact.exists() {
        return Ok(exact);
    }
    let wanted = name.to_lowercase();
    let names = fs::read_dir(openable(folder)).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let alike = names.filter(|name| name.to_str().is_some_and(|name| name.to_lowercase() == wanted));
    let mut paths: Vec<_> = alike.map(|name| folder.join(name)).filter(|path| path.exists()).collect();
    paths.sort();
    match &paths[..] {
        [] => Err(FileFault::NotFound),
        [only] => Ok(only.clone()),
        [first, second, ..] => Err(FileFault::Ambiguous([first.clone(), second.clone()])),
    }
}

/// The parent of a bare file name is the empty path, which the system does not take for the current folder.
fn openable(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}
