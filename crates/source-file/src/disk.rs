use std::{
    collections::HashMap,
    env, fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::FileFault;

/// The folder that names are relative to.
#[derive(Debug, Default)]
pub(crate) struct Disk {
    folder: PathBuf,
    /// The caller's choice of a root.
    pub(crate) confinement: Option<PathBuf>,
    root: Option<Root>,
    /// Of the folders in which a name had the wrong letter case.
    listings: Vec<Listing>,
}

#[derive(Debug)]
struct Listing {
    folder: PathBuf,
    /// Each with the last before it that differs from it just in letter case.
    entries: Vec<(String, Option<usize>)>,
    /// The last entry with each name, once its case is folded.
    last: HashMap<Arc<str>, usize>,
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

    /// A plain file inside the root, found a part of its name at a time: its path, and that with its links followed.
    /// `start` is how an absolute name starts, or is empty.
    pub(crate) fn find(&mut self, start: &str, rest: &str) -> Result<[PathBuf; 2], FileFault> {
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
        if real.is_file() { Ok([path, real]) } else { Err(FileFault::NotFound) }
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
        let known = self.listings.iter().position(|listing| listing.folder.as_os_str() == folder.as_os_str());
        if known.is_none() {
            self.listings.truncate(MOST_LISTINGS - 1);
            self.listings.insert(0, Listing::of(folder));
        }
        let Listing { entries, last, .. } = &self.listings[known.unwrap_or(0)];
        let alike = std::iter::successors(last.get(folded(name).as_str()).copied(), |&number| entries[number].1);
        let mut range: Option<[&str; 2]> = None;
        for name in alike.map(|number| &*entries[number].0).filter(|name| folder.join(name).exists()) {
            range = Some(range.map_or([name; 2], |[first, last]| [first.min(name), last.max(name)]));
        }
        match range.ok_or(FileFault::NotFound)? {
            [first, last] if first == last => Ok(folder.join(first)),
            [first, last] => Err(FileFault::Ambiguous([folder.join(first), folder.join(last)])),
        }
    }
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let mut this = Self { folder: folder.to_owned(), entries: Vec::new(), last: HashMap::new() };
        for name in entries(folder) {
            let earlier = this.last.insert(folded(&name).into(), this.entries.len());
            this.entries.push((name, earlier));
        }
        this
    }
}

/// `str::to_lowercase` links 5 KB more, only to tell the two small sigmas apart.
fn folded(name: &str) -> String {
    let mut folded = String::new();
    for letter in name.chars().flat_map(char::to_lowercase) {
        folded.push(if letter == 'ς' { 'σ' } else { letter });
    }
    folded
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

/// The folder that a file may name nothing outside of.
#[derive(Debug)]
pub(crate) struct Root {
    /// With its links followed.
    pub(crate) folder: PathBuf,
    /// Without this it has only its own files.
    has_subfolders: bool,
}

impl Root {
    fn chosen(folder: &Path) -> io::Result<Self> {
        Ok(Self { folder: fs::canonicalize(folder)?, has_subfolders: true })
    }

    /// The project that the files in `folder` belong to.
    fn around(folder: &Path) -> io::Result<Self> {
        let real = |path: PathBuf| fs::canonicalize(path).ok();
        let (home, program) = (env::home_dir().and_then(real), env::current_exe().ok().and_then(real));
        Ok(Self::find(&fs::canonicalize(folder)?, home.as_deref(), program.as_deref()))
    }

    pub(crate) fn find(own: &Path, home: Option<&Path>, program: Option<&Path>) -> Self {
        let is_narrow =
            |folder: &&Path| folder.parent().is_some() && !home.is_some_and(|home| home.starts_with(folder));
        let is_project = |folder: &&Path| {
            ["Cargo.toml", ".git"].iter().any(|mark| folder.join(mark).exists())
                || program.and_then(Path::parent) == Some(folder)
        };
        let candidates = || own.ancestors().take_while(is_narrow);
        let found = candidates().find(is_project).or_else(|| candidates().take(2).last());
        Self { folder: found.unwrap_or(own).to_owned(), has_subfolders: found.is_some() }
    }

    /// Takes a path with its links followed.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        match self.has_subfolders {
            true => path.starts_with(&self.folder),
            false => path == self.folder || (path.parent() == Some(&self.folder) && !path.is_dir()),
        }
    }
}
