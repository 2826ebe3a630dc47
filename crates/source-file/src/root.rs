//! The folder that a file may name nothing outside of.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

#[derive(Debug)]
pub(crate) struct Root {
    /// With its links followed.
    pub(crate) folder: PathBuf,
    /// Without this it has only its own files.
    has_subfolders: bool,
}

impl Root {
    pub(crate) fn chosen(folder: &Path) -> io::Result<Self> {
        Ok(Self { folder: fs::canonicalize(folder)?, has_subfolders: true })
    }

    /// The project that the files in `folder` belong to.
    pub(crate) fn around(folder: &Path) -> io::Result<Self> {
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
