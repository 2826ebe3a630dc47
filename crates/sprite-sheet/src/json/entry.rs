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
    /// Only its corner is used: Flash writes the untrimmed size here.
    sprite_source_size: Option<Point>,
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
        let (kept_size, offset) = (UVec2::new(w.0, h.0), fields.sprite_source_size.map_or(Vec2::ZERO, Point::get));
        let source_size = fields.source_size.map_or(kept_size.saturating_add(offset.as_uvec2()), Size::get);
        let mut frame = AtlasFrame::new(PixelRect::new([x.0, y.0], turn.apply(kept_size)))
            .turned(turn)
            .trimmed(source_size, offset);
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
