use std::fmt;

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
        }
    }

    /// For the formats that are not text.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes {
            // Both of its magic numbers, since the first alone could be part of a name in UTF-8.
            [_, _, _, _, 0xe0, 0xa5, rest @ ..] if rest.get(126..128).is_none_or(|next| next == [0xfa, 0xf1]) => {
                Some(Self::Aseprite)
            }
            _ => bytes.starts_with(b"bplist0").then_some(Self::Cocos),
        }
    }

    /// All JSON counts as TexturePacker's until it has been parsed.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        const ATLAS_KEYS: [&str; 8] = ["size", "format", "filter", "repeat", "pma", "rotate", "xy", "bounds"];
        let has_atlas_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| ATLAS_KEYS.contains(&key.trim()));
        let root = text.split('<').find(|tag| tag.starts_with("TextureAtlas") || tag.starts_with("plist"));
        match text.trim_start().chars().next()? {
            '{' => Some(Self::TexturePacker),
            // Comments and fences are not JSON, and its parser can say where they are.
            '/' | '`' if text.contains("\"frame\"") => Some(Self::TexturePacker),
            '<' => root.map(|root| if root.starts_with("plist") { Self::Cocos } else { Self::Starling }),
            _ => text
                .split(['\n', '\r'])
                .filter(|line| !line.trim().is_empty())
                .take(8)
                .any(has_atlas_key)
                .then_some(Self::Libgdx),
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
        })
    }
}
