//! The files that a scene names. Each is read once, however it is spelled, and all go into one atlas.

use std::{collections::HashMap, sync::Arc};

use spriggan_engine_core::Image;
use spriggan_source_file::Files;
use spriggan_sprite_atlas::{Atlas, FrameId, Sampling, Sheet};
use spriggan_sprite_sheet::SheetFile;

use crate::refusal::suggestion;

/// A failure is kept as its sentence, for each place that names the file.
type Cache<T> = HashMap<String, Result<T, String>>;

pub(crate) struct Pictures<'a, 'f> {
    pub(crate) atlas: Atlas,
    files: &'a mut Files<'f>,
    images: Cache<Arc<Image>>,
    loose: Cache<FrameId>,
    sheets: Cache<Sheet>,
}

impl<'a, 'f> Pictures<'a, 'f> {
    pub(crate) fn new(files: &'a mut Files<'f>) -> Self {
        let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
        Self { atlas, files, images: Cache::new(), loose: Cache::new(), sheets: Cache::new() }
    }

    pub(crate) fn image(&mut self, path: &str) -> Result<Arc<Image>, String> {
        let file = self.locate(path)?;
        let read = || self.files.picture(path).map_err(|error| error.to_string());
        self.images.entry(file).or_insert_with(read).clone()
    }

    /// What has had to be guessed of where the files are, since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        self.files.take_warnings()
    }

    fn locate(&mut self, path: &str) -> Result<String, String> {
        self.files.locate(path).map_err(|error| error.to_string())
    }

    pub(crate) fn loose(&mut self, path: &str) -> Result<FrameId, String> {
        let (file, image) = (self.locate(path)?, self.image(path)?);
        let add = || self.atlas.add_image(image).map_err(|error| format!("{path:?}: {error}"));
        self.loose.entry(file).or_insert_with(add).clone()
    }

    /// `warn` hears of the reader's guesses, the first time.
    pub(crate) fn sheet(&mut self, path: &str, warn: impl FnMut(&String)) -> Result<Sheet, String> {
        let id = self.locate(path)?;
        let read = || {
            let bytes = self.files.read(&id).map_err(|error| error.to_string())?;
            let outer = self.files.replace_referrer(id.clone());
            let file = SheetFile::read(path, &bytes, self.files);
            self.files.replace_referrer(outer);
            let sheet = file.and_then(|file| file.add_to(&self.atlas)).map_err(|error| error.to_string())?;
            sheet.warnings().iter().for_each(warn);
            Ok(sheet)
        };
        self.sheets.entry(id.clone()).or_insert_with(read).clone()
    }

    pub(crate) fn of_sheet(&mut self, path: &str, name: &str) -> Result<FrameId, String> {
        let sheet = self.sheet(path, |_| {})?;
        let hint = || suggestion(name, sheet.named_frames().map(|(name, _)| name));
        sheet.frame(name).map_err(|_| format!("{path:?} has no frame {name:?}{}", hint()))
    }
}
