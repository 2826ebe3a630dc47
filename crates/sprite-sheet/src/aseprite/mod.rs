//! Aseprite's own files. Each frame is flattened as Aseprite would export it, and they are then packed onto pages.

mod blend;
mod cel;
mod chunks;
mod cursor;
mod flatten;

use spriggan_engine_core::UVec2;
use spriggan_sprite_atlas::{PackOptions, Packer};

use self::{chunks::Document, cursor::Cursor};
use crate::{SheetFault, SheetFormat, description::Description, tags::add_clips};

const HEADER_BYTES: usize = 128;
const PAGE_SIDE: u32 = 2048;

/// Frames are named for the file and their number, as `hero_0`.
pub(crate) fn parse(file_name: &str, bytes: &[u8]) -> Result<Description, SheetFault> {
    let mut cursor = Cursor::new(bytes);
    let (mut document, frame_count) = Document::from_header(cursor.part(HEADER_BYTES)?)?;
    let (mut pictures, mut times, mut budget) = (Vec::new(), Vec::new(), flatten::Budget::for_file(bytes.len()));
    for _ in 0..frame_count {
        times.push(document.read_frame(&mut cursor)?);
        // At once, since a later frame may change the palette.
        pictures.push(flatten::last_frame(&document, &mut budget)?);
    }

    let largest = pictures.iter().fold(UVec2::splat(PAGE_SIDE), |largest, (_, image)| largest.max(image.size()));
    let (pages, frames) =
        Packer::pack(pictures.iter().map(|(_, image)| image), PackOptions::default().page_size(largest))?;
    let mut description = Description::new(SheetFormat::Aseprite);
    let (parts, stem) = (&mut description.parts, file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
    parts.pages.extend(pages.into_iter().map(Into::into));
    for (number, (frame, (origin, _))) in frames.into_iter().zip(pictures).enumerate() {
        parts.frames.push((format!("{stem}_{number}"), frame.trimmed(document.size, origin.as_vec2() + frame.offset)));
    }
    (parts.slices, parts.warnings) = (document.slices, document.warnings);
    add_clips(parts, &times, document.tags)?;
    Ok(description)
}
