//! Chooses a file's reader by its content, since extensions mislead.

use spriggan_source_file::{Files, Text};

use crate::{SheetFault, SheetFormat, description::Description};

/// `name` is the file's, without its folder.
pub(crate) fn parse(name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<Description, SheetFault> {
    match SheetFormat::of_bytes(bytes) {
        #[cfg(feature = "aseprite")]
        Some(SheetFormat::Aseprite) => crate::aseprite::parse(name, bytes, files.budget()),
        #[cfg(feature = "cocos")]
        Some(SheetFormat::Cocos) => crate::cocos::parse_binary(bytes),
        #[cfg(feature = "animated")]
        Some(SheetFormat::Animated) => crate::animated::parse(name, bytes, files.budget()),
        Some(format) => Err(SheetFault::MissingFeature(format)),
        None => parse_text(name, &mut Text::decode(bytes)?, files),
    }
}

fn parse_text(name: &str, text: &mut Text<'_>, files: &mut Files<'_>) -> Result<Description, SheetFault> {
    if text.trim().is_empty() {
        return Err(SheetFault::Empty);
    }
    let description: Description = match SheetFormat::of_text(text).ok_or(SheetFault::UnknownFormat)? {
        #[cfg(feature = "texture-packer")]
        SheetFormat::TexturePacker => crate::json::parse(name, text, files),
        #[cfg(feature = "starling")]
        SheetFormat::Starling => crate::starling::parse(text),
        #[cfg(feature = "libgdx")]
        SheetFormat::Libgdx => crate::libgdx::parse(text),
        #[cfg(feature = "cocos")]
        SheetFormat::Cocos => crate::cocos::parse_text(text),
        format => Err(SheetFault::MissingFeature(format)),
    }?;
    description.check_names(text)?;
    Ok(description)
}
