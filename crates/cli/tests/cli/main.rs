//! The command, run as a user runs it.

mod corpus;
#[cfg(target_os = "linux")]
mod hostile;
mod maps;
mod normals;
mod packing;
mod safety;
mod scenes;
mod sheets;
#[cfg(target_os = "linux")]
mod view;

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use spriggan::{Color, Image};
use tempfile::TempDir;

const SPRIGGAN: &str = env!("CARGO_BIN_EXE_spriggan");

/// A folder to run the command in.
struct Desk(TempDir);

#[derive(Debug)]
struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn save(&self, name: &str, image: &Image) {
        self.write(name, image.encode_png().unwrap());
    }

    fn run<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Outcome {
        let output = Command::new(SPRIGGAN).args(arguments).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn succeed<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, 0, "{outcome:?}");
        outcome
    }
}

/// Every file under `folder`, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<String, PathBuf> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.file_type().unwrap().is_dir() {
            true => {
                files
                    .extend(files_in(&entry.path()).into_iter().map(|(inner, path)| (format!("{name}/{inner}"), path)));
            }
            false => _ = files.insert(name, entry.path()),
        }
    }
    files
}

fn images_in(folder: &Path) -> BTreeMap<String, Image> {
    files_in(folder).into_iter().map(|(name, path)| (name, Image::open(path).unwrap())).collect()
}

fn solid(size: [u32; 2], color: Color) -> Image {
    Image::from_fn(size, |_, _| color).unwrap()
}
