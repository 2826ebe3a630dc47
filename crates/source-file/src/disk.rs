use std::{
    collections::HashMap,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{
    FileFault,
    name::{bare, is_absolute, join},
    root::Root,
};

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
#[derive(Debug, Default)]
pub(crate) struct Disk {
    folder: PathBuf,
    /// The caller's choice of a root.
    pub(crate) confinement: Option<PathBuf>,
    root: Option<Root>,
    /// Folders in which a name had the wrong letter case, each with its entries by their names in lower case.
    listings: Vec<(PathBuf, HashMap<String, Vec<PathBuf>>)>,
}

/// A plain file inside the root.
pub(crate) struct Found {
    /// From the folder that names are relative to.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// With its links followed, which is the same however it was named.
    pub(crate) real: PathBuf,
    /// Whether the name led out of the root, so that this is only a file that is called the same.
    pub(crate) is_stand_in: bool,
}

impl Disk {
    pub(crate) fn beside(file: &Path) -> Self {
        Self { folder: file.parent().map(Path::to_owned).unwrap_or_default(), ..Self::default() }
    }

    /// The disk may have changed by the next load.
    pub(crate) fn forget(&mut self) {
        (self.root, self.listings) = (None, Vec::new());
    }

    /// The files in its own folder.
    pub(crate) fn names(&self) -> Vec<String> {
        entries(&self.folder).filter(|name| self.folder.join(name).is_file()).collect()
    }

    /// Takes a name that has been [joined](join) to its `referrer`.
    pub(crate) fn find(&mut self, referrer: &str, name: &str) -> Result<Found, FileFault> {
        match self.walk(name) {
            // Such a path is usually a place on the artist's machine, and the file has travelled with its referrer.
            Err(fault) if is_absolute(name) || matches!(fault, FileFault::Outside(_)) => {
                let is_stand_in = matches!(fault, FileFault::Outside(_));
                let beside = self.walk(&join(referrer, bare(name))).or_else(|_| self.walk(bare(name)));
                Ok(Found { is_stand_in, ..beside.or(Err(fault))? })
            }
            outcome => outcome,
        }
    }

    /// Goes down `name`, a part at a time.
    fn walk(&mut self, name: &str) -> Result<Found, FileFault> {
        let (start, rest) = name.split_at(name.find('/').filter(|_| is_absolute(name)).map_or(0, |slash| slash + 1));
        let mut path = match start {
            "" => self.folder.clone(),
            start if Path::new(start).has_root() => start.into(),
            // Another system's drive.
            _ => return Err(FileFault::NotFound),
        };
        for part in rest.split('/') {
            match self.entry(&path, part) {
                Ok(found) => path = found,
                // Whether a file outside the root exists is not the sheet's business either.
                Err(fault) => return self.confine(&path).and(Err(fault)),
            }
        }
        let real = self.confine(&path)?;
        // A device or a pipe might never end.
        if real.is_file() {
            Ok(Found { name: name.to_owned(), path, real, is_stand_in: false })
        } else {
            Err(FileFault::NotFound)
        }
    }

    /// Gives the path with its links followed.
    fn confine(&mut self, path: &Path) -> Result<PathBuf, FileFault> {
        let root = match (&mut self.root, &self.confinement) {
            (Some(root), _) => root,
            (unknown, Some(chosen)) => {
                unknown.insert(Root::chosen(openable(chosen)).map_err(|_| FileFault::NoRoot(chosen.clone()))?)
            }
            (unknown, None) => unknown.insert(Root::around(openable(&self.folder))?),
        };
        let real = fs::canonicalize(openable(path))?;
        if root.holds(&real) { Ok(real) } else { Err(FileFault::Outside(root.folder.clone())) }
    }

    /// The entry of `folder` with this name, or else the only one that differs from it just in letter case.
    fn entry(&mut self, folder: &Path, name: &str) -> Result<PathBuf, FileFault> {
        const MOST_LISTINGS: usize = 64;

        let exact = folder.join(name);
        if exact.exists() {
            return Ok(exact);
        }
        if !self.listings.iter().any(|(listed, _)| listed == folder) {
            let mut listing = HashMap::<_, Vec<_>>::new();
            entries(folder).for_each(|name| listing.entry(name.to_lowercase()).or_default().push(folder.join(name)));
            self.listings.truncate(MOST_LISTINGS - 1);
            self.listings.insert(0, (folder.to_owned(), listing));
        }
        let listing = self.listings.iter().find(|(listed, _)| listed == folder);
        let alike = listing.and_then(|(_, listing)| listing.get(&name.to_lowercase()));
        let paths = || alike.into_iter().flatten().filter(|path| path.exists());
        match (paths().min(), paths().max()) {
            (Some(first), Some(last)) if first != last => Err(FileFault::Ambiguous([first.clone(), last.clone()])),
            (only, _) => only.cloned().ok_or(FileFault::NotFound),
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(openable(folder))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
}

/// The parent of a bare file name is the empty path, which the system does not take for the current folder.
fn openable(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}
