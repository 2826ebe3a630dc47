//! What Aseprite adds to the JSON.

use std::time::Duration;

use serde::Deserialize;
use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Atlas, Direction, Slice};

use super::{
    timelines::Timelines,
    value::{Count, Point, Real, Rect, Text},
};
use crate::{
    SheetFault, SheetFormat,
    description::Description,
    tags::{Tag, add_clips, slice_key},
};

/// No atlas holds more.
const LAST_FRAME: usize = Atlas::MAX_FRAMES as usize - 1;

#[derive(Deserialize)]
pub(super) struct FrameTag {
    name: Text,
    from: Count,
    to: Count,
    direction: Option<Way>,
    repeat: Option<Count>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Way(Direction);

impl TryFrom<String> for Way {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        Ok(Self(match word.trim().to_ascii_lowercase().replace(['_', '-', ' '], "").as_str() {
            "forward" => Direction::Forward,
            "reverse" => Direction::Reverse,
            "pingpong" => Direction::PingPong,
            "pingpongreverse" => Direction::PingPongReverse,
            _ => return Err(format!("{word:?} is not forward, reverse, pingpong or pingpong_reverse")),
        }))
    }
}

#[derive(Deserialize)]
pub(super) struct SliceEntry {
    name: Text,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: Count,
    bounds: Rect<Real>,
    center: Option<Rect<Real>>,
    pivot: Option<Point>,
}

pub(super) fn add(
    description: &mut Description,
    times: &[Duration],
    tags: Option<Vec<FrameTag>>,
    slices: Option<Vec<SliceEntry>>,
) -> Result<(), SheetFault> {
    description.format = SheetFormat::AsepriteJson;
    let parts = &mut description.parts;
    let tag = |FrameTag { name, from, to, direction, repeat }| Tag {
        name: name.0,
        from: from.0 as usize,
        to: to.0 as usize,
        direction: direction.map_or(Direction::Forward, |way| way.0),
        passes: repeat.map_or(0, |passes| passes.0),
    };
    let tags: Vec<_> = tags.into_iter().flatten().map(tag).collect();
    if let Some(Tag { name, from, to, .. }) = tags.iter().find(|tag| tag.from > tag.to || tag.to > LAST_FRAME) {
        return Err(SheetFault::Inconsistent(format!("tag {name:?} runs from frame {from} to {to}")));
    }
    let names: Vec<_> = parts.frames.iter().map(|(name, _)| name.as_str()).collect();
    let mut timelines = Timelines::of(&names, &tags, &mut parts.warnings);
    let tags = timelines.place(tags, &mut parts.warnings);

    let corner_and_size = |Rect { x, y, w, h }: Rect<Real>| (Vec2::new(x.0, y.0), UVec2::new(w.0, h.0));
    let key = |Key { frame, bounds, center, pivot }| {
        slice_key(frame.0 as usize, corner_and_size(bounds), center.map(corner_and_size), pivot.map(Point::get))
    };
    let slice = |SliceEntry { name, keys }| Slice::new(name.0, keys.into_iter().map(key).collect::<Vec<_>>());
    let slices: Vec<_> = slices.into_iter().flatten().map(slice).collect();
    parts.slices = timelines.place_slices(&slices, &mut parts.warnings);
    add_clips(parts, times, tags)
}
