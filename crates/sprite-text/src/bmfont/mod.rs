//! AngelCode's bitmap fonts.

mod face;
mod records;

use std::{collections::BTreeMap, sync::Arc};

use spriggan_engine_core::{Color, Image, PixelRect, Vec2};
use spriggan_source_file::{FileError, FileFault, Files, decode_text};
use spriggan_sprite_atlas::{Atlas, AtlasFrame};

use self::{
    face::{BitmapFace, Character},
    records::{Record, each_record},
};
use crate::{Font, Label, TextError};

/// # Bitmap fonts
impl Font {
    /// Adds the font at `path`, a `.fnt` in text or XML, and the pages beside it to `atlas`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load_bitmap(atlas: &Atlas, path: impl AsRef<std::path::Path>) -> Result<Self, TextError> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let bytes = Files::from_fn(|_| spriggan_source_file::read(path)).bytes(&name)?;
        Self::read_bitmap(atlas, &bytes, &mut Files::beside(path)).map_err(|error| match error {
            TextError::BadFont(message) => TextError::BadFont(format!("{name}: {message}")),
            other => other,
        })
    }

    /// Adds the font that `bytes` hold to `atlas`, all or nothing. A character that it lacks shows as its own stand-in,
    /// or as a question mark.
    pub fn read_bitmap(atlas: &Atlas, bytes: &[u8], files: &mut Files<'_>) -> Result<Self, TextError> {
        if bytes.starts_with(b"BMF") {
            return Err(TextError::BadFont("this is BMFont's binary form: export it as text or XML".into()));
        }
        let text = decode_text(bytes).map_err(|error| TextError::BadFont(error.to_string()))?;
        let mut parts = Parts::default();
        each_record(&text, |record| parts.add_heading(record, files))?;
        let line_height =
            parts.line_height.ok_or(TextError::BadFont("this is no bitmap font: it has no lineHeight".into()))?;
        each_record(&text, |record| parts.add_glyph(record))?;

        let Parts { size, pages, glyphs, mut face, .. } = parts;
        let named = glyphs.iter().enumerate().map(|(number, glyph)| (number.to_string(), glyph.1));
        let sheet = atlas.add_sheet(pages.into_values(), named)?;
        for (&(id, frame, offset, advance), frame_id) in glyphs.iter().zip(sheet.frames()) {
            face.insert(id, Character { frame: frame_id, offset, size: frame.rect.size.as_vec2(), advance });
        }
        (face.size, face.line_height) = (size.unwrap_or(line_height).clamp(1.0, Label::MAX_SIZE), line_height);
        Ok(Self(Arc::new(face)))
    }
}

#[derive(Default)]
struct Parts {
    size: Option<f32>,
    line_height: Option<f32>,
    pages: BTreeMap<u32, Image>,
    /// The one with no character stands in for those that are missing.
    glyphs: Vec<(Option<char>, AtlasFrame, Vec2, f32)>,
    face: BitmapFace,
}

impl Parts {
    fn add_heading(&mut self, record: &Record<'_>, files: &mut Files<'_>) -> Result<(), TextError> {
        match record.tag {
            "info" => self.size = record.optional("size")?.map(f32::abs).filter(|&size| size > 0.0),
            "common" if record.optional("packed")? == Some(1.0) => {
                return Err(record.fault("its glyphs are packed into separate channels: export it without that"));
            }
            "common" => self.line_height = Some(record.number("lineHeight")?),
            "page" => {
                let file = record.text("file").ok_or_else(|| record.fault("this page has no file"))?;
                // Some tools write the path that the page had on the artist's machine.
                let image = files.image(file).or_else(|error: FileError| {
                    match (&error.fault, file.rsplit_once(['/', '\\'])) {
                        (FileFault::NotFound, Some((_, name))) => files.image(name).map_err(|_| error),
                        _ => Err(error),
                    }
                })?;
                self.pages.insert(record.whole("id")?, with_alpha(image));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_glyph(&mut self, record: &Record<'_>) -> Result<(), TextError> {
        let character = |key| {
            let id = record.whole(key)?;
            char::from_u32(id).ok_or_else(|| record.fault(format_args!("{id} is no character")))
        };
        match record.tag {
            "char" => {
                let id = if record.number("id")? < 0.0 { None } else { Some(character("id")?) };
                let page_id = if record.text("page").is_some() { record.whole("page")? } else { 0 };
                let found = self.pages.iter().enumerate().find(|(_, (id, _))| **id == page_id);
                let (page, (_, image)) =
                    found.ok_or_else(|| record.fault(format_args!("there is no page {page_id}")))?;
                let rect = PixelRect::new(
                    [record.whole("x")?, record.whole("y")?],
                    [record.whole("width")?, record.whole("height")?],
                );
                let frame = AtlasFrame::new(if rect.is_empty() { PixelRect::default() } else { rect }).page(page);
                frame.validate(image.size()).map_err(|error| record.fault(error))?;
                let offset = Vec2::new(record.number("xoffset")?, record.number("yoffset")?);
                self.glyphs.push((id, frame, offset, record.number("xadvance")?));
            }
            "kerning" => {
                _ = self.face.kerning.insert((character("first")?, character("second")?), record.number("amount")?);
            }
            _ => {}
        }
        Ok(())
    }
}

/// An 8-bit page is white on black, and its grey is its alpha.
fn with_alpha(mut page: Image) -> Image {
    if page.pixels().iter().all(|color| *color == Color::rgb(color.r, color.r, color.r)) {
        page.pixels_mut().iter_mut().for_each(|color| *color = Color { a: color.r, ..Color::WHITE });
    }
    page
}
