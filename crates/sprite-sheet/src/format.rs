use std::fmt;

use spriggan_source_file::Text;

/// A kind of sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SheetFormat {
    /// TexturePacker's JSON, whichever tool wrote it.
    TexturePacker,
    /// The same with Aseprite's durations, tags and slices.
    AsepriteJson,
    /// Aseprite's own file.
    Aseprite,
    /// Starling or Sparrow XML, or TexturePacker's generic XML.
    Starling,
    /// A libGDX or Spine atlas.
    Libgdx,
    /// A Cocos property list.
    Cocos,
    /// The sprite map of one of Adobe Animate's texture atlases.
    SpriteMap,
    /// An animated GIF, PNG or WebP.
    Animated,
}

impl SheetFormat {
    /// The Cargo feature that reads it, which is also its name for programs.
    pub const fn feature(self) -> &'static str {
        match self {
            Self::TexturePacker => "texture-packer",
            Self::AsepriteJson => "aseprite-json",
            Self::Aseprite => "aseprite",
            Self::Starling => "starling",
            Self::Libgdx => "libgdx",
            Self::Cocos => "cocos",
            Self::SpriteMap => "sprite-map",
            Self::Animated => "animated",
        }
    }

    /// For the formats that are not text. A picture counts as animated until it has been decoded.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Self> {
        let format = match bytes {
            [_, _, _, _, 0xe0, 0xa5, ..] => Self::Aseprite,
            [b'b', b'p', b'l', b'i', b's', b't', b'0', ..] => Self::Cocos,
            [0x89, b'P', b'N', b'G', ..] | [b'G', b'I', b'F', b'8', ..] => Self::Animated,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Animated,
            _ => return None,
        };
        // A name at the start of an atlas could hold any of those, but no text in which it could has a zero.
        bytes.contains(&0).then_some(format)
    }

    /// All JSON counts as TexturePacker's until it has been parsed.
    pub(crate) fn of_text(text: &Text<'_>) -> Option<Self> {
        const ATLAS_KEYS: [&str; 8] = ["size", "format", "filter", "repeat", "pma", "rotate", "xy", "bounds"];
        let has_atlas_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| ATLAS_KEYS.contains(&key.trim()));
        let (root, text) = (text.xml_root(), text.trim_start());
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        match (root, text.strip_prefix('{').map(str::trim_start)) {
            (Some("TextureAtlas"), _) => Some(Self::Starling),
            (Some("plist"), _) => Some(Self::Cocos),
            (_, Some(members)) if members.starts_with('"') => Some(Self::TexturePacker),
            _ if lines.take(8).any(has_atlas_key) => Some(Self::Libgdx),
            // Comments and fences are not JSON, and its parser can say where they are.
            _ => ["{", "//", "/*", "```"].iter().any(|start| text.starts_with(start)).then_some(Self::TexturePacker),
        }
    }
}

impl fmt::Display for SheetFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TexturePacker => "TexturePacker JSON",
            Self::AsepriteJson => "Aseprite JSON",
            Self::Aseprite => "Aseprite",
            Self::Starling => "Starling XML",
            Self::Libgdx => "libGDX atlas",
            Self::Cocos => "Cocos plist",
            Self::SpriteMap => "Adobe Animate sprite map",
            Self::Animated => "animated picture",
        })
    }
}
