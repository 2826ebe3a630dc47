//! JSON as the check needs it. `serde_json`'s own value silently keeps the last of two equal keys, and is several times
//! as large.

use std::{borrow::Cow, fmt, ops::Index};

use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

#[derive(Debug)]
pub(super) enum Json<'t> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'t, str>),
    List(Box<[Self]>),
    /// Sorted by key.
    Object(Box<[(Cow<'t, str>, Self)]>),
}

impl<'t> Json<'t> {
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let entries = self.entries();
        entries
            .get(entries.partition_point(|(other, _)| **other < *key))
            .filter(|(found, _)| found == key)
            .map(|entry| &entry.1)
    }

    pub(super) fn entries(&self) -> &[(Cow<'t, str>, Self)] {
        if let Self::Object(entries) = self { entries } else { &[] }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// For a small part, if it has the shape of a `T`.
    pub(super) fn typed<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_value(self.to_value()).ok()
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::from(*flag),
            Self::Number(number) => Value::from(*number),
            Self::Text(text) => Value::from(&**text),
            Self::List(items) => items.iter().map(Self::to_value).collect(),
            Self::Object(entries) => entries.iter().map(|(key, value)| (&**key, value.to_value())).collect(),
        }
    }
}

/// What is not there is null.
impl Index<&str> for Json<'_> {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&Json::Null)
    }
}

impl Index<usize> for Json<'_> {
    type Output = Self;

    fn index(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(&Json::Null)
    }
}

impl<'t> Deserialize<'t> for Json<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

macro_rules! scalars {
    ($($visit:ident($($name:ident: $type:ty)?) => $json:expr,)+) => {
        $(fn $visit<E>(self $(, $name: $type)?) -> Result<Json<'t>, E> {
            Ok($json)
        })+
    };
}

impl<'t> Visitor<'t> for JsonVisitor {
    type Value = Json<'t>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars! {
        visit_unit() => Json::Null,
        visit_bool(flag: bool) => Json::Bool(flag),
        visit_i64(number: i64) => Json::Number(number as f64),
        visit_u64(number: u64) => Json::Number(number as f64),
        visit_f64(number: f64) => Json::Number(number),
        visit_borrowed_str(text: &'t str) => Json::Text(text.into()),
        visit_str(text: &str) => Json::Text(text.to_owned().into()),
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<Json<'t>, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Json<'t>, A::Error> {
        let mut entries = Vec::new();
        while let Some((Json::Text(key), value)) = map.next_entry()? {
            entries.push((key, value));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Json::Object(entries.into()))
    }
}
