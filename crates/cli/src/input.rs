use std::path::{Path, PathBuf};

use clap::Args;
use spriggan::{Files, map::MapFormat};
use spriggan_source_file::{Text, json::outer_keys};

/// The arguments that name a file to read.
#[derive(Args)]
pub(crate) struct Input {
    /// The file to read
    pub(crate) file: PathBuf,
    /// The folder that it may name files in [default: the nearest above it that holds Cargo.toml, .git or this
    /// program, or else the one above its own]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub(crate) root: Option<PathBuf>,
}

/// What a file means to be, even if it is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Map,
    Scene,
    Sheet,
}

impl Input {
    /// `None` if neither its structure nor its extension says.
    pub(crate) fn kind(&self) -> Option<Kind> {
        let bytes = Files::read_path(&self.file).unwrap_or_default();
        let text = Text::decode(&bytes).ok();
        let (keys, root) = (outer_keys(text.as_deref().unwrap_or_default()), text.as_ref().and_then(Text::xml_root));
        let has_any = |wanted: [&str; 3]| keys.iter().any(|key| wanted.contains(&key.as_str()));
        let has_extension = |wanted| self.file.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        if MapFormat::of(&bytes).is_some() {
            Some(Kind::Map)
        } else if has_any(["frames", "textures", "ATLAS"]) || matches!(root, Some("TextureAtlas" | "plist")) {
            Some(Kind::Sheet)
        } else if ["tmx", "tmj", "tsx", "tsj", "world", "ldtk"].into_iter().any(has_extension) {
            Some(Kind::Map)
        } else {
            has_any(["entities", "camera", "version"]).then_some(Kind::Scene)
        }
    }

    /// Refuses a file that is known to be of a kind that `command` does not take.
    pub(crate) fn check_kind(&self, command: &str, taken: &[Kind]) -> Result<Option<Kind>, String> {
        let noun = |kind: &Kind| format!("a {kind:?}").to_lowercase();
        match self.kind() {
            Some(kind) if !taken.contains(&kind) => {
                let taken: Vec<_> = taken.iter().map(noun).collect();
                Err(format!(
                    "{}: this is {}, and `{command}` takes {}",
                    self.file.display(),
                    noun(&kind),
                    taken.join(" or ")
                ))
            }
            kind => Ok(kind),
        }
    }

    /// Adds every file that `load` reads to `paths`, even if it fails.
    pub(crate) fn read<T>(&self, paths: &mut Vec<PathBuf>, load: impl FnOnce(&Path, &mut Files<'_>) -> T) -> T {
        let mut files = self.root.iter().fold(Files::beside(&self.file), Files::confined_to);
        let outcome = load(&self.file, &mut files);
        paths.extend([&self.file].into_iter().chain(files.paths()).cloned());
        outcome
    }
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// Reads an option such as `--size 1280x720`.
pub(crate) fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("a size is two whole numbers above zero, such as 1280x720 or 16x16")
}
