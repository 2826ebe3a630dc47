//! One frame. A turned one is stored clockwise, and its rectangle gives the size before the turn.

use serde::Deserialize;
use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_sprite_atlas::{AtlasFrame, Borders, Turn};

use super::value::{Count, Flag, Point, Real, Rect, Size, Text};
use crate::polygon::Polygon;

/// It is checked as it is parsed, so that a fault has a line and a column.
#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub(super) struct Entry {
    pub(super) filename: Option<String>,
    /// Some exporters end an array with an entry that is not a frame.
    pub(super) frame: Option<AtlasFrame>,
    pub(super) milliseconds: Option<f32>,
    pub(super) polygon: Option<Polygon>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fields {
    filename: Option<Text>,
    frame: Option<Rect<Count>>,
    rotated: Option<Flag>,
    sprite_source_size: Option<Kept>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    /// Pixi's word for the pivot.
    anchor: Option<Point>,
    /// Pixi's.
    borders: Option<Insets>,
    /// Phaser's, which is the centre.
    scale9_borders: Option<Rect<Count>>,
    duration: Option<Real>,
    #[serde(rename = "verticesUV")]
    vertices_uv: Option<Vec<[Real; 2]>>,
    triangles: Option<Vec<[Count; 3]>>,
}

/// What trimming has kept. Its size is not to be trusted: Flash writes the untrimmed one.
#[derive(Deserialize)]
struct Kept {
    x: Real,
    y: Real,
    w: Option<Real>,
    h: Option<Real>,
}

impl Kept {
    /// Aseprite counts its inner padding in the frame's rectangle, and not here.
    fn padding_in(self, size: UVec2) -> Option<u32> {
        let extra = size.as_vec2() - Vec2::new(self.w?.0, self.h?.0);
        let padding = (extra.x / 2.0) as u32;
        (extra == Vec2::splat(padding as f32 * 2.0) && padding <= size.min_element() / 2).then_some(padding)
    }
}

#[derive(Deserialize)]
struct Insets {
    left: Count,
    top: Count,
    right: Count,
    bottom: Count,
}

impl TryFrom<Fields> for Entry {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let (filename, milliseconds) = (fields.filename.map(|name| name.0), fields.duration.map(|time| time.0));
        let Some(Rect { x, y, w, h }) = fields.frame else {
            return match fields.source_size.is_some() || fields.sprite_source_size.is_some() {
                true => Err("missing field `frame`".to_owned()),
                false => Ok(Self { filename, frame: None, milliseconds, polygon: None }),
            };
        };
        let turn = if fields.rotated.is_some_and(|flag| flag.0) { Turn::Clockwise } else { Turn::Upright };
        let (kept, size) = (fields.sprite_source_size, UVec2::new(w.0, h.0));
        let offset = kept.as_ref().map_or(Vec2::ZERO, |kept| Vec2::new(kept.x.0, kept.y.0));
        let padding = kept.filter(|_| milliseconds.is_some()).and_then(|kept| kept.padding_in(size)).unwrap_or(0);
        let (corner, kept_size) = (UVec2::new(x.0, y.0).saturating_add(UVec2::splat(padding)), size - 2 * padding);
        let source_size = fields.source_size.map_or(kept_size.saturating_add(offset.as_uvec2()), Size::get);
        let mut frame =
            AtlasFrame::new(PixelRect::new(corner, turn.apply(kept_size))).turned(turn).trimmed(source_size, offset);
        frame.pivot = fields.pivot.or(fields.anchor).map_or(frame.pivot, Point::get);
        frame.borders = match (fields.borders, fields.scale9_borders) {
            (Some(Insets { left, top, right, bottom }), _) => {
                Some(Borders { left: left.0, top: top.0, right: right.0, bottom: bottom.0 })
            }
            (None, Some(Rect { x, y, w, h })) => {
                let borders = Borders::around(PixelRect::new([x.0, y.0], [w.0, h.0]), source_size);
                Some(borders.ok_or("`scale9Borders` reaches outside the frame")?)
            }
            (None, None) => None,
        };
        let polygon = fields.triangles.map(|triangles| {
            let points: Vec<_> = fields.vertices_uv.iter().flatten().map(|[x, y]| Vec2::new(x.0, y.0)).collect();
            Polygon::new(&points, &triangles.as_flattened().iter().map(|corner| corner.0).collect::<Vec<_>>())
        });
        Ok(Self { filename, frame: Some(frame), milliseconds, polygon: polygon.transpose()? })
    }
}
