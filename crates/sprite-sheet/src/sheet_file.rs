use spriggan_engine_core::Image;
use spriggan_source_file::Files;
use spriggan_sprite_atlas::{Atlas, Sheet, SheetParts};

use crate::{
    PageInfo, SheetError, SheetFault, SheetFormat, description::Description, names::number_repeats, pages,
    parse::parse, polygon,
};

/// A sheet that has been read, with its images, and is in no atlas yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetFile {
    /// The file, as it was named.
    pub name: String,
    /// What kind it is.
    pub format: SheetFormat,
    /// Where its pages came from. Any that were made while reading it have no entry, and come after these.
    pub images: Vec<PageInfo>,
    /// Its pages, frames, clips, slices and warnings.
    pub parts: SheetParts,
}

impl SheetFile {
    /// Reads the sheet that `bytes` hold. Its `name` goes in errors, and stands in for an image's that is missing.
    pub fn read(name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<Self, SheetError> {
        Self::read_with(name, bytes, files, None).map_err(|fault| fault.in_file(name))
    }

    pub(crate) fn read_with(
        name: &str,
        bytes: &[u8],
        files: &mut Files<'_>,
        chosen_image: Option<(String, Image)>,
    ) -> Result<Self, SheetFault> {
        files.as_one_load(bytes.len(), |files| {
            let mut description = parse(Files::bare(name), bytes, files)?;
            let images = pages::fetch(&mut description, Files::bare(name), files, chosen_image)?;
            let Description { format, mut parts, polygons, .. } = description;
            polygon::cut_out(&mut parts, polygons, files.budget())?;
            parts.warnings.append(&mut files.take_warnings());
            number_repeats("frame", &mut parts.frames, &mut parts.warnings);
            Ok(Self { name: name.to_owned(), format, images, parts })
        })
    }

    /// Adds it to `atlas`, all or nothing.
    pub fn add_to(self, atlas: &Atlas) -> Result<Sheet, SheetError> {
        atlas.add_parts(self.parts).map_err(|error| SheetFault::from(error).in_file(self.name))
    }
}

/// Adds the sheet that `bytes` hold to `atlas`, with no disk: for the web, and for `include_bytes!`. The files that it
/// names come from `files`.
pub fn read_into(atlas: &Atlas, name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<Sheet, SheetError> {
    SheetFile::read(name, bytes, files)?.add_to(atlas)
}
