//! TexturePacker's JSON. Turned frames are stored clockwise, and their rectangles give the size before the turn.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_sprite_atlas::{AtlasFrame, Turn};

use crate::{SheetError, description::Description};

pub(crate) fn parse(text: &str) -> Result<Description, SheetError> {
    let file: File = serde_json::from_str(text).map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let message = message.trim_end_matches(&format!(" at line {line} column {column}")).to_owned();
        SheetError::Malformed { line, column, message }
    })?;
    Ok(Description { images: vec![file.meta.image], frames: file.frames.ok_or(SheetError::UnknownFormat)?.0 })
}

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
struct Meta {
    #[serde(default)]
    image: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    filename: Option<String>,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    /// Only its corner is used: Flash writes the untrimmed size here.
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    /// Pixi's word for the pivot.
    anchor: Option<Point>,
    triangles: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Rect {
    x: Pixels,
    y: Pixels,
    w: Pixels,
    h: Pixels,
}

#[derive(Deserialize)]
struct Size {
    w: Pixels,
    h: Pixels,
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

/// A whole number, which some exporters write as `32.0`.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Pixels(u32);

impl TryFrom<f64> for Pixels {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let whole = value as u32;
        if f64::from(whole) == value { Ok(Self(whole)) } else { Err(format!("{value} is not a count of pixels")) }
    }
}

impl Entry {
    fn into_frame<E: Error>(self) -> Result<AtlasFrame, E> {
        if self.triangles.is_some() {
            return Err(E::custom("frames packed as polygons overlap their neighbours: export them as rectangles"));
        }
        let to_vec2 = |point: Point| Vec2::new(point.x, point.y);
        let turn = if self.rotated { Turn::Clockwise } else { Turn::Upright };
        let kept_size = UVec2::new(self.frame.w.0, self.frame.h.0);
        let source_size = self.source_size.map_or(kept_size, |size| UVec2::new(size.w.0, size.h.0));
        let frame = AtlasFrame::new(PixelRect::new([self.frame.x.0, self.frame.y.0], turn.apply(kept_size)))
            .turned(turn)
            .trimmed(source_size, self.sprite_source_size.map_or(Vec2::ZERO, to_vec2));
        Ok(self.pivot.or(self.anchor).map_or(frame, |pivot| frame.pivot(to_vec2(pivot))))
    }
}

/// The hash form or the array form, in the file's order either way.
struct Frames(Vec<(String, AtlasFrame)>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array of frames")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, entry)) = map.next_entry::<String, Entry>()? {
            self.0.push((name, entry.into_frame()?));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(mut entry) = array.next_element::<Entry>()? {
            let name = entry.filename.take().ok_or_else(|| A::Error::missing_field("filename"))?;
            self.0.push((name, entry.into_frame()?));
        }
        Ok(self)
    }
}
