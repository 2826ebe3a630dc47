//! Files that hold their own pictures, one for each frame of a canvas.

use spriggan_engine_core::{Image, UVec2};
use spriggan_source_file::Files;
use spriggan_sprite_atlas::{PackOptions, Packer};

use crate::{SheetFault, SheetFormat, description::Description};

const PAGE_SIDE: u32 = 2048;

/// Packs pictures onto pages. Each comes with where it lies on the canvas. Frames are named for the file and their
/// number, as `hero_0`.
pub(crate) fn describe(
    format: SheetFormat,
    file_name: &str,
    canvas: UVec2,
    pictures: &[(UVec2, Image)],
) -> Result<Description, SheetFault> {
    let largest = pictures.iter().fold(UVec2::splat(PAGE_SIDE), |largest, (_, image)| largest.max(image.size()));
    let (pages, frames) =
        Packer::pack(pictures.iter().map(|(_, image)| image), PackOptions::default().page_size(largest))?;
    let mut description = Description::new(format);
    description.parts.pages.extend(pages.into_iter().map(Into::into));
    for (number, (frame, (origin, _))) in frames.into_iter().zip(pictures).enumerate() {
        let frame = frame.trimmed(canvas, origin.as_vec2() + frame.offset);
        description.parts.frames.push((format!("{}_{number}", Files::stem(file_name)), frame));
    }
    Ok(description)
}
