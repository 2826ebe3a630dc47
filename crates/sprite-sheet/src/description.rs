use spriggan_engine_core::UVec2;
use spriggan_source_file::{Files, decode_text};
use spriggan_sprite_atlas::SheetParts;

use crate::{SheetFault, SheetFormat, polygon::Polygon};

/// A sheet in no format: what every reader produces.
pub(crate) struct Description {
    pub(crate) format: SheetFormat,
    /// The pages that are still to be fetched.
    pub(crate) images: Vec<PageRequest>,
    pub(crate) parts: SheetParts,
    /// Frames, by number, that have only part of their rectangle.
    pub(crate) polygons: Vec<(usize, Polygon)>,
}

#[derive(Default)]
pub(crate) struct PageRequest {
    /// As the file gives it, which may be not at all.
    pub(crate) name: String,
    /// The file of a pack that names it, if that is not the first.
    pub(crate) referrer: Option<String>,
    /// Whether that file has other pages, so that its own name is no clue to this one's.
    pub(crate) is_one_of_many: bool,
    pub(crate) declared_size: Option<UVec2>,
    pub(crate) is_premultiplied: bool,
    pub(crate) scale: Option<f32>,
}

impl Description {
    pub(crate) fn new(format: SheetFormat) -> Self {
        Self { format, images: Vec::new(), parts: SheetParts::default(), polygons: Vec::new() }
    }

    /// Tells the format by the content, since extensions mislead. `name` is the file's, without its folder.
    pub(crate) fn parse(name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<Self, SheetFault> {
        match SheetFormat::of_bytes(bytes) {
            #[cfg(feature = "aseprite")]
            Some(SheetFormat::Aseprite) => return crate::aseprite::parse(name, bytes),
            #[cfg(feature = "cocos")]
            Some(SheetFormat::Cocos) => return crate::cocos::parse_binary(bytes),
            Some(format) => return Err(SheetFault::MissingFeature(format)),
            None if bytes.starts_with(b"\x89PNG") => return Err(SheetFault::UnknownFormat),
            None => {}
        }
        let text = decode_text(bytes)?;
        if text.trim().is_empty() {
            return Err(SheetFault::Empty);
        }
        match SheetFormat::of_text(&text).ok_or(SheetFault::UnknownFormat)? {
            #[cfg(feature = "texture-packer")]
            SheetFormat::TexturePacker => crate::json::parse(name, &text, files),
            #[cfg(feature = "starling")]
            SheetFormat::Starling => crate::starling::parse(&text),
            #[cfg(feature = "libgdx")]
            SheetFormat::Libgdx => crate::libgdx::parse(&text),
            #[cfg(feature = "cocos")]
            SheetFormat::Cocos => crate::cocos::parse_text(&text),
            format => Err(SheetFault::MissingFeature(format)),
        }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.parts.warnings.push(warning);
    }
}
