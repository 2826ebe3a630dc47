//! The sprite maps of Adobe Animate's texture atlases. A turned sprite is stored clockwise, and its rectangle gives the
//! size after the turn.

use serde::Deserialize;
use spriggan_engine_core::PixelRect;
use spriggan_sprite_atlas::{AtlasFrame, Turn};

use super::{
    entry::Entry,
    value::{Count, Flag, Named, Text},
};

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct SpriteMap {
    sprites: Vec<Listed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Listed {
    sprite: Sprite,
}

#[derive(Deserialize)]
struct Sprite {
    name: Text,
    x: Count,
    y: Count,
    w: Count,
    h: Count,
    rotated: Option<Flag>,
}

impl SpriteMap {
    pub(super) fn frames(self) -> Named<Entry> {
        let entry = |Listed { sprite: Sprite { name, x, y, w, h, rotated } }| {
            let turn = if rotated.is_some_and(|flag| flag.0) { Turn::Clockwise } else { Turn::Upright };
            let frame = AtlasFrame::new(PixelRect::new([x.0, y.0], [w.0, h.0])).turned(turn);
            (Some(name.0), Entry { filename: None, frame: Some(frame), milliseconds: None, polygon: None })
        };
        Named(self.sprites.into_iter().map(entry).collect())
    }
}
