//! What Aseprite adds to the JSON.

use std::time::Duration;

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Atlas, Direction, Slice};

use super::{
    timelines::Timelines,
    value::{RECT, Read, Value},
};
use crate::{
    SheetFault, SheetFormat,
    description::Description,
    tags::{Tag, add_clips, slice_key},
};

/// No atlas holds more.
const LAST_FRAME: usize = Atlas::MAX_FRAMES as usize - 1;

pub(super) fn add(description: &mut Description, times: &[Duration], tags: &Value<'_>, slices: &Value<'_>) -> Read<()> {
    description.format = SheetFormat::AsepriteJson;
    let parts = &mut description.parts;
    let tags = tags.optional(|tags| tags.list(tag))?.unwrap_or_default();
    let slices = slices.optional(|slices| slices.list(slice))?.unwrap_or_default();
    if let Some(Tag { name, from, to, .. }) = tags.iter().find(|tag| tag.from > tag.to || tag.to > LAST_FRAME) {
        return Err(SheetFault::Inconsistent(format!("tag {name:?} runs from frame {from} to {to}")).into());
    }
    let names: Vec<_> = parts.frames.iter().map(|(name, _)| name.as_str()).collect();
    let mut timelines = Timelines::of(&names, &tags, &mut parts.warnings);
    let tags = timelines.place(tags, &mut parts.warnings);
    parts.slices = timelines.place_slices(&slices, &mut parts.warnings);
    Ok(add_clips(parts, times, tags)?)
}

fn tag(tag: &Value<'_>) -> Read<Tag> {
    let [name, from, to, way, repeat] = &tag.fields(&["name", "from", "to", "direction", "repeat"])?;
    Ok(Tag {
        name: name.text()?,
        from: from.count()? as usize,
        to: to.count()? as usize,
        direction: way.optional(direction)?.unwrap_or(Direction::Forward),
        passes: repeat.optional(Value::count)?.unwrap_or(0),
    })
}

fn direction(way: &Value<'_>) -> Read<Direction> {
    let word = way.string()?;
    match word.trim().to_ascii_lowercase().replace(['_', '-', ' '], "").as_str() {
        "forward" => Ok(Direction::Forward),
        "reverse" => Ok(Direction::Reverse),
        "pingpong" => Ok(Direction::PingPong),
        "pingpongreverse" => Ok(Direction::PingPongReverse),
        _ => Err(way.fault(format!("{word:?} is not forward, reverse, pingpong or pingpong_reverse"))),
    }
}

fn slice(slice: &Value<'_>) -> Read<Slice> {
    let key = |key: &Value<'_>| {
        let [frame, bounds, center, pivot] = &key.fields(&["frame", "bounds", "center", "pivot"])?;
        Ok(slice_key(frame.count()? as usize, rect(bounds)?, center.optional(rect)?, pivot.optional(Value::point)?))
    };
    let [name, keys] = &slice.fields(&["name", "keys"])?;
    Ok(Slice::new(name.text()?, keys.list(key)?))
}

fn rect(rect: &Value<'_>) -> Read<(Vec2, UVec2)> {
    let [x, y, w, h] = &rect.fields(RECT)?;
    Ok((Vec2::new(x.real()?, y.real()?), UVec2::new(w.count()?, h.count()?)))
}
