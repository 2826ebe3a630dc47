use spriggan_sprite_atlas::AtlasFrame;

use crate::SheetError;

/// A sheet in no format: what every reader produces.
pub(crate) struct Description {
    /// The name of each page's image, which is empty where the file gives none.
    pub(crate) images: Vec<String>,
    pub(crate) frames: Vec<(String, AtlasFrame)>,
}

impl Description {
    /// Tells the format by the content, since extensions mislead.
    pub(crate) fn parse(text: &str) -> Result<Self, SheetError> {
        match text.trim_start().chars().next() {
            #[cfg(feature = "texture-packer")]
            Some('{') => crate::texture_packer::parse(text),
            _ => Err(SheetError::UnknownFormat),
        }
    }
}
