use std::path::PathBuf;

use clap::Args;
use spriggan::{
    Atlas, Result, Sampling, Sheet,
    sheet::{LoadOptions, PageInfo, SheetFormat},
};

use crate::{input::Input, output};

/// The arguments that name a sheet.
#[derive(Args)]
pub(crate) struct Source {
    #[command(flatten)]
    pub(crate) input: Input,
    /// A sheet's image, in place of the one that it names
    #[arg(long, value_name = "PNG")]
    pub(crate) image: Option<PathBuf>,
}

/// A sheet in an atlas of its own.
pub(crate) struct Loaded {
    pub(crate) format: SheetFormat,
    pub(crate) images: Vec<PageInfo>,
    pub(crate) atlas: Atlas,
    pub(crate) sheet: Sheet,
}

impl Source {
    /// For when the file has turned out to be `kind`.
    pub(crate) fn check_has_no_image(&self, kind: &str) -> Result {
        self.image.as_ref().map_or(Ok(()), |_| Err(format!("--image is for a sheet, and this is {kind}").into()))
    }

    /// Adds every file that it reads to `paths`, even if it fails.
    pub(crate) fn load(&self, paths: &mut Vec<PathBuf>) -> Result<Loaded> {
        let mut options = LoadOptions::default();
        (options.image, options.confined_to) = (self.image.clone(), self.input.root.clone());
        let (file, atlas) = (options.load_listing(&self.input.file, paths)?, Atlas::with_sampling(Sampling::NEAREST));
        Ok(Loaded { format: file.format, images: file.images.clone(), sheet: file.add_to(&atlas)?, atlas })
    }
}

impl Loaded {
    pub(crate) fn report_warnings(&self) {
        self.sheet.warnings().iter().for_each(|warning| output::report("warning", warning));
    }
}
