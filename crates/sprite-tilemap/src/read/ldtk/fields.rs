use serde_json::Value;
use spriggan_engine_core::{Color, Vec2};

use super::schema::Field;
use crate::{Properties, Property};

pub(super) fn properties(fields: &[Field]) -> Properties {
    let of_field =
        |field: &Field| property(field.kind.trim_start_matches("Array<").trim_end_matches('>'), &field.value);
    fields.iter().map(|field| (field.name.clone(), of_field(field))).collect()
}

pub(super) fn color(text: &str) -> Option<Color> {
    u32::from_str_radix(text.strip_prefix('#').filter(|digits| digits.len() == 6)?, 16).ok().map(Color::hex)
}

fn property(kind: &str, value: &Value) -> Property {
    let number = |key: &str| value[key].as_f64().unwrap_or_default() as f32;
    match (kind, value) {
        (_, Value::Null) => Property::Null,
        (_, Value::Bool(flag)) => Property::Bool(*flag),
        (_, Value::Array(items)) => Property::List(items.iter().map(|item| property(kind, item)).collect()),
        (_, Value::Number(number)) => number
            .as_i64()
            .filter(|_| kind != "Float")
            .map_or(Property::Float(number.as_f64().unwrap_or_default()), Property::Int),
        ("FilePath", Value::String(path)) => Property::File(path.clone()),
        (_, Value::String(text)) => {
            color(text).filter(|_| kind == "Color").map_or_else(|| Property::Text(text.clone()), Property::Color)
        }
        ("Point", _) => Property::Point(Vec2::new(number("cx"), number("cy"))),
        ("EntityRef", _) => Property::Object(value["entityIid"].as_str().unwrap_or_default().to_owned()),
        (_, Value::Object(members)) => {
            Property::Class(members.iter().map(|(name, member)| (name.clone(), property("", member))).collect())
        }
    }
}
