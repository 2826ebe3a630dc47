use std::collections::BTreeMap;

use spriggan_engine_core::{Color, Vec2, glam::IVec2};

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
    /// A cell of its layer. [`MapObject::point`](crate::MapObject::point) gives its place in the world.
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

    /// It as a colour.
    pub fn as_color(&self) -> Option<Color> {
        if let Self::Color(color) = self { Some(*color) } else { None }
    }

    /// It as a path, as that was written.
    pub fn as_file(&self) -> Option<&str> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// It as the id of another object, to look up in a [level](crate::Level::object) or in its whole file.
    pub fn as_object(&self) -> Option<&str> {
        if let Self::Object(id) = self { Some(id) } else { None }
    }

    /// It as a cell of its layer. [`MapObject::point`](crate::MapObject::point) gives its place in the world.
    pub fn as_cell(&self) -> Option<IVec2> {
        if let Self::Point(cell) = self { Some(cell.as_ivec2()) } else { None }
    }

    /// It as several.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// It as several, by name.
    pub fn as_class(&self) -> Option<&Properties> {
        if let Self::Class(members) = self { Some(members) } else { None }
    }

    /// Whether it was left unset.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }
}
