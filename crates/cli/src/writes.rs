//! All that a command writes. Every file is checked before the first is written, so that a refusal changes nothing.

use std::{
    collections::HashSet,
    fs,
    io::{self, Read, Write},
    path::PathBuf,
    process,
};

use spriggan::{Image, Result};

/// Enough of a file to tell whether it is a picture.
const HEADER_BYTES: u64 = 4096;

#[derive(Default)]
pub(crate) struct Writes(Vec<Planned>);

struct Planned {
    path: PathBuf,
    bytes: Vec<u8>,
    is_picture: bool,
    may_replace: bool,
}

impl Writes {
    /// `may_replace` is for a file that the user has named or allowed.
    pub(crate) fn add_text(&mut self, path: PathBuf, text: String, may_replace: bool) {
        self.0.push(Planned { path, bytes: text.into_bytes(), is_picture: false, may_replace });
    }

    pub(crate) fn add_picture(&mut self, path: PathBuf, picture: &Image, may_replace: bool) -> Result {
        self.0.push(Planned { path, bytes: picture.encode_png()?, is_picture: true, may_replace });
        Ok(())
    }

    /// Writes those that are not there already. None may be one of `inputs`.
    pub(crate) fn commit(self, inputs: &[PathBuf]) -> Result {
        let inputs: HashSet<_> = inputs.iter().filter_map(|input| fs::canonicalize(input).ok()).collect();
        let mut needed = Vec::new();
        for planned in &self.0 {
            if planned.is_needed(&inputs).map_err(|cause| format!("{} {cause}", planned.path.display()))? {
                needed.push(planned);
            }
        }
        for planned in needed {
            planned.write().map_err(|error| format!("{}: {error}", planned.path.display()))?;
        }
        Ok(())
    }
}

impl Planned {
    /// The error is the rest of a sentence that starts with its path.
    fn is_needed(&self, inputs: &HashSet<PathBuf>) -> Result<bool, String> {
        let unusable = |error: io::Error| format!("cannot be written: {error}");
        if self.path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err("is a folder's name".into());
        }
        let found = match fs::metadata(&self.path) {
            Ok(found) => found,
            Err(_) if self.path.is_symlink() => return Err("is a link to nothing".into()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
            Err(error) => return Err(unusable(error)),
        };
        if found.is_dir() {
            return Err("is a folder".into());
        }
        if !found.is_file() {
            // Such as standard output.
            return self.may_replace.then_some(true).ok_or("is not a plain file".into());
        }
        if inputs.contains(&fs::canonicalize(&self.path).map_err(unusable)?) {
            return Err("is an input, and would be overwritten: choose another output".into());
        }
        let start = |length| {
            let mut bytes = Vec::new();
            fs::File::open(&self.path).and_then(|file| file.take(length).read_to_end(&mut bytes)).map(|_| bytes)
        };
        if found.len() > 0 && Image::is_encoded_in(&start(HEADER_BYTES).map_err(unusable)?) != self.is_picture {
            let clash = if self.is_picture { "is not a picture, so none" } else { "is a picture, so no text" };
            return Err(format!("{clash} is written over it: choose another output"));
        }
        let is_same = start(self.bytes.len() as u64 + 1).map_err(unusable)? == self.bytes;
        match () {
            () if is_same => Ok(false),
            () if self.may_replace && found.permissions().readonly() => Err("is read-only".into()),
            () if self.may_replace => Ok(true),
            () if self.is_picture && self.has_same_pixels() => Ok(false),
            () => Err("is there already, with other content: choose another output, or replace it with --force".into()),
        }
    }

    fn has_same_pixels(&self) -> bool {
        matches!((Image::open(&self.path), Image::decode(&self.bytes)), (Ok(old), Ok(new)) if old == new)
    }

    /// A file is replaced whole or not at all, even if the disk fills.
    fn write(&self) -> io::Result<()> {
        let Some(old) = fs::metadata(&self.path).ok().filter(fs::Metadata::is_file) else {
            self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
            return fs::write(&self.path, &self.bytes);
        };
        let real = fs::canonicalize(&self.path)?;
        let draft = real.with_file_name(format!(".spriggan-{}", process::id()));
        let mut file = fs::File::create_new(&draft)?;
        let written = file.write_all(&self.bytes).and_then(|()| file.set_permissions(old.permissions()));
        drop(file);
        written.and_then(|()| fs::rename(&draft, real)).inspect_err(|_| _ = fs::remove_file(&draft))
    }
}
