//! Aseprite's own files. Each frame is flattened as Aseprite would export it, and they are then packed onto pages.

mod blend;
mod cel;
mod chunks;
mod cursor;
mod flatten;

use spriggan_engine_core::{Color, Image, ImageError, UVec2};
use spriggan_source_file::{Budget, FileFault};

use self::{chunks::Document, cursor::Cursor};
use crate::{SheetFault, SheetFormat, description::Description, sequence, tags::add_clips};

const HEADER_BYTES: usize = 128;

pub(crate) fn parse(file_name: &str, bytes: &[u8], budget: &mut Budget) -> Result<Description, SheetFault> {
    let mut cursor = Cursor::new(bytes);
    let (mut document, frame_count) = Document::from_header(cursor.part(HEADER_BYTES)?)?;
    let (mut pictures, mut times) = (Vec::new(), Vec::new());
    for _ in 0..frame_count {
        times.push(document.read_frame(&mut cursor, budget)?);
        // At once, since a later frame may change the palette.
        pictures.push(flatten::last_frame(&document, budget)?);
    }
    let mut description = sequence::describe(SheetFormat::Aseprite, file_name, document.size, &pictures)?;
    (description.parts.slices, description.parts.warnings) = (document.slices, document.warnings);
    add_clips(&mut description.parts, &times, document.tags)?;
    Ok(description)
}

/// Decodes any picture, and takes an Aseprite file for its first frame, as map editors do.
pub fn decode_picture(budget: &mut Budget, bytes: &[u8]) -> Result<Image, FileFault> {
    if SheetFormat::of_bytes(bytes) != Some(SheetFormat::Aseprite) {
        return budget.decode_picture(bytes);
    }
    let (canvas, origin, drawn) = first_frame(bytes, budget).map_err(|fault| ImageError::Codec(fault.into()))?;
    budget.spend(canvas.element_product().into())?;
    let color_at = |x, y| UVec2::new(x, y).checked_sub(origin).and_then(|at| drawn.pixel(at));
    Ok(Image::from_fn(canvas, |x, y| color_at(x, y).unwrap_or(Color::TRANSPARENT))?)
}

/// The canvas's size, and the part of it that has anything in it: its top left, and its picture.
fn first_frame(bytes: &[u8], budget: &mut Budget) -> Result<(UVec2, UVec2, Image), SheetFault> {
    let mut cursor = Cursor::new(bytes);
    let (mut document, _) = Document::from_header(cursor.part(HEADER_BYTES)?)?;
    document.read_frame(&mut cursor, budget)?;
    let (origin, drawn) = flatten::last_frame(&document, budget)?;
    Ok((document.size, origin, drawn))
}
