#[cfg(not(target_arch = "wasm32"))]
use std::path::Path;
use std::{borrow::Cow, collections::HashMap, error::Error, fmt, path::PathBuf, sync::Arc};

use spriggan_engine_core::Image;

#[cfg(not(target_arch = "wasm32"))]
use crate::disk::Disk;
use crate::{Budget, FileContent, FileError, FileFault, Text, join};

/// Where the files that a sheet, map or font names come from. Names are relative to that first file, even when a
/// second file names a third.
///
/// Within one load, a picture is decoded once however often it is named. Nothing is kept from one load to the next.
pub struct Files<'a> {
    source: Source<'a>,
    paths: Vec<PathBuf>,
    load: Load,
}

enum Source<'a> {
    #[cfg(not(target_arch = "wasm32"))]
    Disk(Disk),
    Embedded(&'a [(&'a str, &'a [u8])]),
    Caller(Box<Resolve<'a>>),
}

type Resolve<'a> = dyn FnMut(&str) -> Result<FileContent<'a>, FileFault> + 'a;

/// One file of the load in progress, however it was named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(usize);

#[derive(Default)]
struct Load {
    is_running: bool,
    budget: Budget,
    /// The file that names are relative to just now, if that is not the first.
    referrer: Option<FileId>,
    files: Vec<Known>,
    /// By each name that has been asked for, and by what the source knows the file as.
    ids: HashMap<String, usize>,
    warnings: Vec<String>,
}

#[derive(Default)]
struct Known {
    name: String,
    #[cfg(not(target_arch = "wasm32"))]
    path: PathBuf,
    has_been_read: bool,
    picture: Option<Arc<Image>>,
}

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
        Self::over(Source::Embedded(files))
    }

    /// Reads from the disk, starting at the folder that holds `file`. Backslashes and wrong letter case are forgiven.
    ///
    /// It reads only inside the root of that file's project: the nearest folder above it that holds `Cargo.toml`,
    /// `.git` or the running program, or else the folder above its own. That is never the whole home folder or disk.
    /// A name that leads out, through `..`, an absolute path or a link, is looked for beside the file that has it,
    /// with a warning.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn beside(file: impl AsRef<Path>) -> Self {
        Self::over(Source::Disk(Disk::beside(file.as_ref())))
    }

    fn over(source: Source<'a>) -> Self {
        Self { source, paths: Vec::new(), load: Load::default() }
    }

    /// Makes `folder` the root: a narrower one for a mod or an upload, or a wider one for art that projects share.
    #[cfg(not(target_arch = "wasm32"))]
    #[must_use]
    pub fn confined_to(mut self, folder: impl Into<PathBuf>) -> Self {
        if let Source::Disk(disk) = &mut self.source {
            disk.confinement = Some(folder.into());
        }
        self
    }

    /// A file's bytes.
    pub fn bytes(&mut self, name: &str) -> Result<Cow<'a, [u8]>, FileError> {
        self.as_one_load(0, |files| {
            let file = files.locate(name)?;
            files.read(file).map_err(|error| FileError::new(name, error.fault))
        })
    }

    /// A file's text: UTF-8, UTF-16 with a byte order mark, or XML in the encoding that it declares.
    pub fn text(&mut self, name: &str) -> Result<String, FileError> {
        let bytes = self.bytes(name)?;
        let whole = Text::decode(&bytes).and_then(|text| text.check(&text).map(|()| text.text.into_owned()));
        whole.map_err(|fault| FileError::new(name, fault.into()))
    }

    /// A file's picture.
    pub fn image(&mut self, name: &str) -> Result<Image, FileError> {
        self.as_one_load(0, |files| files.picture(name)).map(Arc::unwrap_or_clone)
    }

    /// Every file read from the disk so far, in that order: what to watch in order to reload.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }
}

/// For Spriggan's readers.
#[doc(hidden)]
impl<'a> Files<'a> {
    /// Runs `read` with a budget of its own, for a first file of this size. Inside another load it is part of that.
    pub fn as_one_load<T>(&mut self, first_bytes: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let is_outermost = !std::mem::replace(&mut self.load.is_running, true);
        if is_outermost {
            self.load.budget.grant(first_bytes);
        }
        let outcome = read(self);
        if is_outermost {
            self.end_load();
        }
        outcome
    }

    fn end_load(&mut self) {
        self.load = Load::default();
        #[cfg(not(target_arch = "wasm32"))]
        if let Source::Disk(disk) = &mut self.source {
            disk.forget();
        }
    }

    pub fn budget(&mut self) -> &mut Budget {
        &mut self.load.budget
    }

    /// What has had to be guessed since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.load.warnings)
    }

    /// Makes names relative to `file`, or to the first file, and returns the one that they were relative to.
    pub fn replace_referrer(&mut self, file: Option<FileId>) -> Option<FileId> {
        std::mem::replace(&mut self.load.referrer, file)
    }

    /// Where a file was found, from the first file's folder.
    pub fn name_of(&self, file: FileId) -> &str {
        &self.load.files[file.0].name
    }

    /// Whether it reads the disk, where looking for a file that may not be there costs little.
    pub fn is_on_disk(&self) -> bool {
        !matches!(self.source, Source::Embedded(_) | Source::Caller(_))
    }

    /// The files beside the first, in no order, unless only the caller knows them.
    pub fn names_beside(&self) -> Option<Vec<String>> {
        match &self.source {
            #[cfg(not(target_arch = "wasm32"))]
            Source::Disk(disk) => Some(disk.names()),
            Source::Embedded(files) => {
                Some(files.iter().map(|(name, _)| join("", name)).filter(|name| !name.contains('/')).collect())
            }
            Source::Caller(_) => None,
        }
    }

    /// Finds a file, and does not read it yet.
    pub fn locate(&mut self, name: &str) -> Result<FileId, FileError> {
        let (files, ids) = (&mut self.load.files, &mut self.load.ids);
        let referrer = self.load.referrer.map_or("", |file| &files[file.0].name);
        let joined = join(referrer, name);
        if let Some(&known) = ids.get(&joined) {
            return Ok(FileId(known));
        }
        let named = |name: &str| (Known { name: name.to_owned(), ..Known::default() }, name.to_owned());
        let found = match &mut self.source {
            #[cfg(not(target_arch = "wasm32"))]
            Source::Disk(disk) => disk.find(referrer, &joined).map(|found| {
                if found.is_stand_in {
                    self.load
                        .warnings
                        .push(format!("{name:?} is outside the project's root, so {:?} is used", found.name));
                }
                let identity = found.real.to_string_lossy().into_owned();
                (Known { name: found.name, path: found.path, ..Known::default() }, identity)
            }),
            Source::Embedded(embedded) => find_embedded(embedded, &joined).map(|(name, _)| named(&join("", name))),
            Source::Caller(_) => Ok(named(&joined)),
        };
        let (found, identity) = found.map_err(|fault| FileError::new(name, fault))?;
        let number = *ids.entry(identity).or_insert(files.len());
        files.extend((number == files.len()).then_some(found));
        ids.insert(joined, number);
        Ok(FileId(number))
    }

    /// The bytes of a file that has been located.
    pub fn read(&mut self, file: FileId) -> Result<Cow<'a, [u8]>, FileError> {
        let bytes = self.content(file).and_then(|content| match content {
            FileContent::Bytes(bytes) => Ok(bytes),
            FileContent::Image(_) => Err(FileFault::NotBytes),
        });
        bytes.map_err(|fault| FileError::new(self.name_of(file), fault))
    }

    /// Like [`image`](Self::image), but shared with the rest of the load.
    pub fn picture(&mut self, name: &str) -> Result<Arc<Image>, FileError> {
        self.picture_with(name, decode_picture)
    }

    /// Like [`picture`](Self::picture), for a reader that knows more formats.
    pub fn picture_with(
        &mut self,
        name: &str,
        decode: fn(&[u8], &mut Budget) -> Result<Image, FileFault>,
    ) -> Result<Arc<Image>, FileError> {
        let file = self.locate(name)?;
        if let Some(picture) = &self.load.files[file.0].picture {
            return Ok(Arc::clone(picture));
        }
        let image = self.content(file).and_then(|content| match content {
            FileContent::Bytes(bytes) => decode(&bytes, self.budget()),
            FileContent::Image(image) => Ok(image),
        });
        let picture = Arc::new(image.map_err(|fault| FileError::new(name, fault))?);
        Ok(Arc::clone(self.load.files[file.0].picture.insert(picture)))
    }

    fn content(&mut self, file: FileId) -> Result<FileContent<'a>, FileFault> {
        let known = &mut self.load.files[file.0];
        let content = match &mut self.source {
            #[cfg(not(target_arch = "wasm32"))]
            Source::Disk(_) => crate::read(self.paths.push_mut(known.path.clone()))?.into(),
            Source::Embedded(files) => find_embedded(files, &known.name)?.1.into(),
            Source::Caller(resolve) => resolve(&known.name)?,
        };
        let size = match &content {
            FileContent::Bytes(bytes) => bytes.len(),
            // As if it had been compressed well.
            FileContent::Image(image) => image.as_rgba().len() / 256,
        };
        match std::mem::replace(&mut known.has_been_read, true) {
            true => self.load.budget.spend(size as u64)?,
            false => self.load.budget.grant(size),
        }
        Ok(content)
    }
}

/// Decodes a picture in any format that `spriggan-engine-core` has, if the budget has room for it.
pub fn decode_picture(bytes: &[u8], budget: &mut Budget) -> Result<Image, FileFault> {
    #[cfg(feature = "png")]
    return match Image::decode_if(bytes, |pixels| Ok(budget.spend(pixels)?)) {
        Err(_) if Text::decode(bytes).is_ok_and(|text| crate::xml_root(&text) == Some("svg")) => Err(FileFault::Svg),
        outcome => outcome,
    };
    #[cfg(not(feature = "png"))]
    {
        _ = (bytes, budget);
        Err(spriggan_engine_core::ImageError::MissingCodec("png").into())
    }
}

fn find_embedded<'a>(files: &[(&'a str, &'a [u8])], wanted: &str) -> Result<(&'a str, &'a [u8]), FileFault> {
    let find = |is_same: fn(&str, &str) -> bool| files.iter().find(|(name, _)| is_same(&join("", name), wanted));
    find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case)).copied().ok_or(FileFault::NotFound)
}

impl fmt::Debug for Files<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").field("paths", &self.paths).finish_non_exhaustive()
    }
}
