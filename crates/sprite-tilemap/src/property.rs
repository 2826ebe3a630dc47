use std::collections::BTreeMap;

use spriggan_engine_core::{Color, Vec2};

/// Values that were given to something in an editor, by name.
pub type Properties = BTreeMap<String, Property>;

/// One of those.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// One that was left unset.
    Null,
    /// A flag.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A path, as it was written.
    File(String),
    /// Another object, by its [`id`](crate::MapObject::id).
    Object(String),
    /// A cell of its layer.
    Point(Vec2),
    /// Several.
    List(Vec<Self>),
    /// Several, by name.
    Class(Properties),
}

impl Property {
    /// It as a flag.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// It as a whole number.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    /// It as a number, whole or not.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = self { Some(*number) } else { self.as_int().map(|number| number as f64) }
    }

    /// It as text, a path or an object's id.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) | Self::File(text) | Self::Object(text) = self { Some(text) } else { None }
    }
}
