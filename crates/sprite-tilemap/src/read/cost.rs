//! About how much memory the parts of a level take, in pixels, which is what a load's budget counts.

use crate::{MapObject, Properties, Property, Shape, TileKind, cells::SIDE};

pub(super) const LAYER: u64 = 512;
pub(super) const CHUNK: u64 = (SIDE * SIDE) as u64 + 16;
/// A kind of tile, with its frame.
pub(super) const KIND: u64 = 64;
const OBJECT: u64 = 96;
const PROPERTY: u64 = 32;

pub(super) fn of_text(text: &str) -> u64 {
    text.len() as u64 / 4
}

pub(super) fn of_properties(properties: &Properties) -> u64 {
    properties.iter().map(|(name, value)| of_text(name) + of_property(value)).sum()
}

fn of_property(property: &Property) -> u64 {
    PROPERTY
        + match property {
            Property::List(items) => items.iter().map(of_property).sum(),
            Property::Class(members) => of_properties(members),
            other => other.as_str().map_or(0, of_text),
        }
}

pub(super) fn of_object(object: &MapObject) -> u64 {
    let shape = match &object.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => 2 * points.len() as u64,
        Shape::Text(text) => of_text(text),
        _ => 0,
    };
    OBJECT + shape + of_text(&object.name) + of_text(&object.class) + of_properties(&object.properties)
}

pub(super) fn of_kind(kind: &TileKind) -> u64 {
    KIND + of_text(&kind.class) + of_properties(&kind.properties) + kind.shapes.iter().map(of_object).sum::<u64>()
}
