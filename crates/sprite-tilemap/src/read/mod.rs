//! Editors' files.

mod error;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "tiled")]
mod tiled;

pub use spriggan_source_file::Files;
use spriggan_source_file::decode_text;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::OrderedBy;

pub use self::error::{MapError, MapFault};
use crate::Level;

/// The editor that a map is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapFormat {
    /// Tiled, in XML or JSON.
    Tiled,
    /// LDtk.
    Ldtk,
}

impl MapFormat {
    /// Tells by a file's content, even if that is cut short. `None` if it is no map.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = decode_text(bytes).ok()?;
        let has_key =
            |key: &str| text.match_indices(key).any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'));
        match text.trim_start().chars().next()? {
            '<' => text
                .match_indices("<map")
                .any(|(at, _)| text[at + 4..].starts_with(char::is_whitespace))
                .then_some(Self::Tiled),
            '{' if has_key("\"jsonVersion\"") => Some(Self::Ldtk),
            '{' if has_key("\"infinite\"") || (has_key("\"orientation\"") && has_key("\"tilewidth\"")) => {
                Some(Self::Tiled)
            }
            _ => None,
        }
    }

    /// The name of the feature that reads it.
    pub fn feature(self) -> &'static str {
        match self {
            Self::Tiled => "tiled",
            Self::Ldtk => "ldtk",
        }
    }
}

/// What a map's file holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// What kind it is.
    pub format: MapFormat,
    /// Tiled's one map, or an LDtk project's levels, each where it is in its world. There is at least one.
    pub levels: Vec<Level>,
    /// What its reader had to guess or leave out, as sentences.
    pub warnings: Vec<String>,
}

impl MapFile {
    /// Reads the map at `path`, and adds the pictures that it names to `atlas`, all or nothing.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load(atlas: &Atlas, path: impl AsRef<std::path::Path>) -> Result<Self, MapError> {
        Self::load_with(atlas, &path, &mut Files::beside(path.as_ref()))
    }

    /// Like [`load`](Self::load), with the files that it names from `files`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load_with(
        atlas: &Atlas,
        path: impl AsRef<std::path::Path>,
        files: &mut Files<'_>,
    ) -> Result<Self, MapError> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let bytes = spriggan_source_file::read(path).map_err(|fault| MapFault::Unreadable(fault).in_file(&name))?;
        Self::read(atlas, &name, &bytes, files)
    }

    /// Like [`load`](Self::load), for the map that `bytes` hold. Its `name` goes in errors.
    pub fn read(atlas: &Atlas, name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<Self, MapError> {
        Self::read_any(atlas, name, bytes, files).map_err(|fault| fault.in_file(name))
    }

    fn read_any(atlas: &Atlas, name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<Self, MapFault> {
        let (text, mut warnings) = (decode_text(bytes)?, Vec::new());
        let format = MapFormat::of(bytes).ok_or(MapFault::UnknownFormat)?;
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let levels = match format {
            #[cfg(feature = "tiled")]
            MapFormat::Tiled => tiled::Parsed::read(file_name, &text, files)?.add_to(atlas, &mut warnings)?,
            #[cfg(feature = "ldtk")]
            MapFormat::Ldtk => ldtk::Parsed::read(&text, files)?.add_to(atlas, &mut warnings)?,
            #[allow(unreachable_patterns, reason = "only with both readers")]
            _ => return Err(MapFault::MissingFeature(format)),
        };
        Ok(Self { format, levels, warnings })
    }
}

impl Level {
    /// The first level of the map at `path`; see [`MapFile::load`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load(atlas: &Atlas, path: impl AsRef<std::path::Path>) -> Result<Self, MapError> {
        MapFile::load(atlas, path).map(|mut file| file.levels.swap_remove(0))
    }
}

/// A file and all that it names, which is in no atlas yet.
trait Source {
    fn build(&self, atlas: &Atlas, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault>;

    /// Nothing can be taken out of an atlas, so it is first built in one that is thrown away.
    fn add_to(&self, atlas: &Atlas, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        if self.build(&Atlas::new(), &mut Vec::new())?.is_empty() {
            return Err(MapFault::invalid("it has no levels"));
        }
        let mut levels = self.build(atlas, warnings)?;
        for (layer, order) in levels.iter_mut().flat_map(|level| level.layers.iter_mut().zip(0..)) {
            let slots = layer.sprites.slots_mut();
            (slots.order, slots.ordered_by) = (order, OrderedBy::Level);
        }
        Ok(levels)
    }
}
