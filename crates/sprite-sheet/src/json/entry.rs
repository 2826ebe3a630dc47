//! One frame. A turned one is stored clockwise, and its rectangle gives the size before the turn.

use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_sprite_atlas::{AtlasFrame, Borders, Turn};

use super::value::{RECT, Read, Value};
use crate::polygon::Polygon;

#[derive(Default)]
pub(super) struct Entry {
    pub(super) name: Option<String>,
    /// Some exporters end an array with an entry that is not a frame.
    pub(super) frame: Option<AtlasFrame>,
    pub(super) milliseconds: Option<f32>,
    pub(super) polygon: Option<Polygon>,
}

impl Entry {
    pub(super) fn read(entry: &Value<'_>) -> Read<Self> {
        // `anchor` and `borders` are Pixi's. `scale9Borders` is Phaser's, and is the centre.
        #[rustfmt::skip]
        let [name, rect, rotated, kept, source_size, duration, pivot, anchor, borders, center, vertices, triangles] =
            &entry.fields(&[
                "filename", "frame", "rotated", "spriteSourceSize", "sourceSize", "duration",
                "pivot", "anchor", "borders", "scale9Borders", "verticesUV", "triangles",
            ])?;
        let (milliseconds, name) = (duration.optional(Value::real)?, name.optional(Value::text)?);
        if rect.given().or(source_size.given()).or(kept.given()).is_none() {
            return Ok(Self { name, ..Self::default() });
        }
        let [x, y, w, h] = rect.counts(RECT)?;
        let size = UVec2::new(w, h);
        let (offset, padding) = kept.optional(|kept| offset_and_padding(kept, size))?.unwrap_or_default();
        let padding = if milliseconds.is_some() { padding } else { 0 };
        let (corner, kept_size) = (UVec2::new(x, y).saturating_add(UVec2::splat(padding)), size - 2 * padding);
        let source_size = source_size.optional(Value::size)?.unwrap_or(kept_size.saturating_add(offset.as_uvec2()));
        let turn = turn(rotated)?;
        let mut frame =
            AtlasFrame::new(PixelRect::new(corner, turn.apply(kept_size))).turned(turn).trimmed(source_size, offset);
        frame.pivot = pivot.optional(Value::point)?.or(anchor.optional(Value::point)?).unwrap_or(frame.pivot);
        let borders = borders.optional(|borders| borders.counts(&["left", "top", "right", "bottom"]))?;
        frame.borders = match (borders, center.optional(|center| center.counts(RECT))?) {
            (Some([left, top, right, bottom]), _) => Some(Borders { left, top, right, bottom }),
            (None, Some([x, y, w, h])) => {
                let borders = Borders::around(PixelRect::new([x, y], [w, h]), source_size);
                Some(borders.ok_or_else(|| center.fault("`scale9Borders` reaches outside the frame".to_owned()))?)
            }
            (None, None) => None,
        };
        let points = vertices.optional(|vertices| vertices.list(Value::point))?.unwrap_or_default();
        let polygon = triangles.optional(|triangles| {
            let corners = triangles.list(|triangle| triangle.counts(&["0", "1", "2"]))?;
            Polygon::new(&points, corners.as_flattened()).map_err(|message| triangles.fault(message))
        })?;
        Ok(Self { name, frame: Some(frame), milliseconds, polygon })
    }

    /// From the sprite map of one of Adobe Animate's texture atlases, whose rectangles give the size after the turn.
    pub(super) fn read_sprite(listed: &Value<'_>) -> Read<Self> {
        let [sprite] = &listed.fields(&["SPRITE"])?;
        let [name, x, y, w, h, rotated] = &sprite.fields(&["name", "x", "y", "w", "h", "rotated"])?;
        let frame = AtlasFrame::new(PixelRect::new([x.count()?, y.count()?], [w.count()?, h.count()?]));
        Ok(Self { name: Some(name.text()?), frame: Some(frame.turned(turn(rotated)?)), ..Self::default() })
    }
}

fn turn(rotated: &Value<'_>) -> Read<Turn> {
    Ok(if rotated.optional(Value::flag)? == Some(true) { Turn::Clockwise } else { Turn::Upright })
}

/// `kept` is what trimming has kept. Its size is not to be trusted, since Flash writes the untrimmed one, but it does
/// show Aseprite's inner padding, which counts in the frame's `size` and not here.
fn offset_and_padding(kept: &Value<'_>, size: UVec2) -> Read<(Vec2, u32)> {
    let [x, y, w, h] = &kept.fields(RECT)?;
    let (offset, own) = (Vec2::new(x.real()?, y.real()?), w.optional(Value::real)?.zip(h.optional(Value::real)?));
    let extra = own.map_or(Vec2::ZERO, |own| size.as_vec2() - Vec2::from(own));
    let padding = (extra.x / 2.0) as u32;
    let is_padding = extra == Vec2::splat(padding as f32 * 2.0) && padding <= size.min_element() / 2;
    Ok((offset, if is_padding { padding } else { 0 }))
}
