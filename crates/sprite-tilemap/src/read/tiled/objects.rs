use spriggan_engine_core::Vec2;
use spriggan_sprite_store::{Flip, Sprite};
use tiled::{ObjectAlignment, ObjectData, ObjectShape};

use super::properties;
use crate::{MapObject, Shape, TileKind};

/// An object as the file has it, in its own layer's measure.
pub(super) fn describe(object: &ObjectData) -> MapObject {
    let points = |points: &[(f32, f32)]| points.iter().copied().map(Vec2::from).collect();
    let (shape, size) = match object.shape {
        ObjectShape::Rect { width, height } => (Shape::Rectangle, [width, height]),
        ObjectShape::Ellipse { width, height } => (Shape::Ellipse, [width, height]),
        ObjectShape::Capsule { width, height } => (Shape::Capsule, [width, height]),
        ObjectShape::Text { ref text, width, height, .. } => (Shape::Text(text.clone()), [width, height]),
        ObjectShape::Polygon { points: ref given } => (Shape::Polygon(points(given)), [0.0; 2]),
        ObjectShape::Polyline { points: ref given } => (Shape::Polyline(points(given)), [0.0; 2]),
        ObjectShape::Point(..) => (Shape::Point, [0.0; 2]),
    };
    MapObject {
        id: object.id().to_string(),
        name: object.name.clone(),
        class: object.user_type.clone(),
        position: Vec2::new(object.x, object.y),
        size: size.into(),
        pivot: Vec2::ZERO,
        rotation: object.rotation.to_radians(),
        visible: object.visible,
        shape,
        properties: properties(&object.properties),
        sprite: None,
    }
}

pub(super) fn pivot_of(alignment: ObjectAlignment, is_isometric: bool) -> Vec2 {
    use ObjectAlignment::*;
    Vec2::from(match alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        Unspecified if is_isometric => [0.5, 1.0],
        Bottom => [0.5, 1.0],
        BottomLeft | Unspecified => [0.0, 1.0],
        BottomRight => [1.0, 1.0],
    })
}

/// A tile object is mirrored inside its own box, and its tile set's offset grows with it.
pub(super) fn sprite_of(object: &MapObject, kind: &TileKind, own_size: Vec2, flip: Flip) -> Sprite {
    let pivot = object.pivot - kind.offset / own_size;
    let pivot = Vec2::select([flip.x, flip.y].into(), 1.0 - pivot, pivot);
    Sprite::new(kind.frame)
        .at(object.position)
        .size(object.size)
        .pivot(pivot)
        .rotation(object.rotation)
        .flip(flip)
        .visible(object.visible)
}
