#[cfg(not(target_arch = "wasm32"))]
use std::path::Path;
use std::{borrow::Cow, error::Error, fmt, path::PathBuf};

use spriggan_engine_core::Image;

#[cfg(not(target_arch = "wasm32"))]
use crate::disk::Disk;
use crate::{FileContent, FileError, FileFault, decode_text, join};

/// Where the files that a sheet, map or font names come from. Names are relative to that first file, even when a
/// second file names a third.
pub struct Files<'a> {
    source: Source<'a>,
    paths: Vec<PathBuf>,
    /// The file that names are relative to just now, if that is not the first.
    referrer: String,
}

enum Source<'a> {
    #[cfg(not(target_arch = "wasm32"))]
    Disk(Disk),
    Caller(Box<Resolve<'a>>),
}

type Resolve<'a> = dyn FnMut(&str) -> Result<FileContent<'a>, FileFault> + 'a;

impl<'a> Files<'a> {
    /// Asks `resolve` for each file, by a name with forward slashes. It answers with bytes or with an [`Image`].
    pub fn from_fn<C, E>(mut resolve: impl FnMut(&str) -> Result<C, E> + 'a) -> Self
    where
        C: Into<FileContent<'a>>,
        E: Into<Box<dyn Error + Send + Sync>>,
    {
        let resolve = move |name: &str| resolve(name).map(Into::into).map_err(|error| FileFault::Caller(error.into()));
        Self::over(Source::Caller(Box::new(resolve)))
    }

    /// Has these files and no others, by name: what `include_bytes!` is for. Wrong letter case is forgiven.
    pub fn embedded(files: &'a [(&'a str, &'a [u8])]) -> Self {
        let resolve = move |wanted: &str| {
            let find =
                |is_same: fn(&str, &str) -> bool| files.iter().find(|(name, _)| is_same(&join("", name), wanted));
            let found = find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case));
            found.map(|&(_, bytes)| bytes.into()).ok_or(FileFault::NotFound)
        };
        Self::over(Source::Caller(Box::new(resolve)))
    }

    /// Reads from the disk, starting at the folder that holds `file`. Backslashes and wrong letter case are forgiven,
    /// and an absolute path that leads nowhere is looked for in that folder.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn beside(file: impl AsRef<Path>) -> Self {
        let folder = file.as_ref().parent().map(Path::to_owned).unwrap_or_default();
        Self::over(Source::Disk(Disk { folder, confinement: None }))
    }

    fn over(source: Source<'a>) -> Self {
        Self { source, paths: Vec::new(), referrer: String::new() }
    }

    /// Refuses whatever lies outside `folder` on the disk, be it through `..`, an absolute path or a link: for mods
    /// and uploads.
    #[cfg(not(target_arch = "wasm32"))]
    #[must_use]
    pub fn confined_to(mut self, folder: impl Into<PathBuf>) -> Self {
        if let Source::Disk(disk) = &mut self.source {
            disk.confinement = Some(folder.into());
        }
        self
    }

    /// Runs `read` with names relative to `file`, for a reader of that.
    #[doc(hidden)]
    pub fn as_named_by<T>(&mut self, file: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let inner = join(&self.referrer, file);
        let outer = std::mem::replace(&mut self.referrer, inner);
        let outcome = read(self);
        self.referrer = outer;
        outcome
    }

    /// A file's bytes.
    pub fn bytes(&mut self, name: &str) -> Result<Cow<'a, [u8]>, FileError> {
        self.fetch(name, bytes_of)
    }

    /// A file's text, from UTF-8 or UTF-16.
    pub fn text(&mut self, name: &str) -> Result<String, FileError> {
        self.fetch(name, |content| Ok(decode_text(&bytes_of(content)?)?.into_owned()))
    }

    /// A file's picture.
    pub fn image(&mut self, name: &str) -> Result<Image, FileError> {
        self.fetch(name, |content| match content {
            FileContent::Image(image) => Ok(image),
            #[cfg(feature = "png")]
            FileContent::Bytes(bytes) => Ok(Image::decode(&bytes)?),
            #[cfg(not(feature = "png"))]
            FileContent::Bytes(_) => Err(spriggan_engine_core::ImageError::MissingCodec("png").into()),
        })
    }

    /// Whether it reads the disk, where looking for a file that may not be there costs little.
    #[doc(hidden)]
    pub fn is_on_disk(&self) -> bool {
        !matches!(self.source, Source::Caller(_))
    }

    /// Every file read from the disk so far, in that order: what to watch in order to reload.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn fetch<T>(&mut self, name: &str, read: fn(FileContent<'a>) -> Result<T, FileFault>) -> Result<T, FileError> {
        let content = match &mut self.source {
            #[cfg(not(target_arch = "wasm32"))]
            Source::Disk(disk) => disk.find(&join(&self.referrer, name)).and_then(|path| {
                let bytes = crate::read(&path);
                self.paths.push(path);
                Ok(bytes?.into())
            }),
            Source::Caller(resolve) => resolve(&join(&self.referrer, name)),
        };
        content.and_then(read).map_err(|fault| FileError { name: name.to_owned(), fault })
    }
}

fn bytes_of(content: FileContent<'_>) -> Result<Cow<'_, [u8]>, FileFault> {
    match content {
        FileContent::Bytes(bytes) => Ok(bytes),
        FileContent::Image(_) => Err(FileFault::NotBytes),
    }
}

impl fmt::Debug for Files<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").field("paths", &self.paths).finish_non_exhaustive()
    }
}
