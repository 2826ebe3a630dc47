//! TexturePacker's JSON and its dialects: Pixi, Phaser, free-tex-packer, Adobe Animate and Aseprite.

#[cfg(feature = "aseprite-json")]
mod aseprite;
mod entry;

mod pack;
#[cfg(feature = "sprite-map")]
mod sprite_map;
#[cfg(feature = "aseprite-json")]
mod timelines;
mod value;

use std::collections::{HashSet, VecDeque};

use serde::Deserialize;
#[cfg(not(feature = "sprite-map"))]
use serde::de::IgnoredAny as SpriteMap;
#[cfg(not(feature = "aseprite-json"))]
use serde::de::{IgnoredAny as FrameTag, IgnoredAny as SliceEntry};
use spriggan_source_file::{Files, join};

#[cfg(feature = "aseprite-json")]
use self::aseprite::{FrameTag, SliceEntry};
#[cfg(feature = "sprite-map")]
use self::sprite_map::SpriteMap;
use self::{
    entry::Entry,
    pack::Pack,
    value::{Flag, Named, Real, Size, Text},
};
use crate::{SheetFault, description::Description};

/// More than any exporter writes. Names that lead round in a circle through links would never end.
const MOST_RELATED: usize = 4096;

#[derive(Deserialize)]
struct File {
    frames: Option<Named<Entry>>,
    /// Phaser's pages.
    textures: Option<Vec<Texture>>,
    animations: Option<Named<Vec<Text>>>,
    #[serde(rename = "ATLAS")]
    sprite_map: Option<SpriteMap>,
    meta: Option<Meta>,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    size: Option<Size>,
    scale: Option<Real>,
    frames: Named<Entry>,
}

#[derive(Default, Deserialize)]
struct Meta {
    app: Option<Text>,
    image: Option<String>,
    size: Option<Size>,
    scale: Option<Real>,
    #[serde(alias = "premultiplyAlpha", alias = "premultipliedAlpha")]
    pma: Option<Flag>,
    #[serde(alias = "relatedMultiPacks")]
    related_multi_packs: Option<Vec<String>>,
    #[serde(rename = "frameTags")]
    frame_tags: Option<Vec<FrameTag>>,
    slices: Option<Vec<SliceEntry>>,
}

pub(crate) fn parse(
    name: &str,
    text: &spriggan_source_file::Text<'_>,
    files: &mut Files<'_>,
) -> Result<Description, SheetFault> {
    let mut pack = Pack::default();
    let mut waiting = VecDeque::from(pack.add(text, None)?);
    // The files of a pack all name each other.
    let mut seen = HashSet::from([name.to_lowercase()]);
    while let Some(related) = waiting.pop_front() {
        if !seen.insert(related.to_lowercase()) {
            continue;
        }
        if seen.len() > MOST_RELATED {
            return Err(SheetFault::Inconsistent(format!("it has over {MOST_RELATED} related sheets")));
        }
        let bytes = files.bytes(&related).map_err(|error| SheetFault::Unreadable(error.fault));
        let added = bytes.and_then(|bytes| pack.add(&spriggan_source_file::Text::decode(&bytes)?, Some(&related)));
        waiting.extend(added.map_err(|fault| SheetFault::Related(fault.in_file(related).into()))?);
    }
    pack.finish()
}

impl Meta {
    fn related(&self, referrer: Option<&str>) -> Vec<String> {
        self.related_multi_packs.iter().flatten().map(|name| join(referrer.unwrap_or(""), name)).collect()
    }
}
