//! JSON's values as exporters and editors spell them: numbers in quotes, whole numbers with a point, flags as words.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use spriggan_engine_core::{UVec2, Vec2};

use crate::number;

/// Any number, flag or string.
enum Scalar {
    Number(f64),
    Text(String),
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

impl Visitor<'_> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a flag or a string")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Scalar, E> {
        Ok(Scalar::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Scalar, E> {
        Ok(Scalar::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Scalar, E> {
        Ok(Scalar::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Scalar, E> {
        Ok(Scalar::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Scalar, E> {
        Ok(Scalar::Text(value.to_owned()))
    }
}

impl Scalar {
    fn real(self) -> Result<f64, String> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Text(text) => number::real(&text),
        }
    }

    fn text(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text,
        }
    }
}

macro_rules! scalar {
    ($name:ident($inner:ty), $convert:expr) => {
        #[derive(Clone, Deserialize)]
        #[serde(try_from = "Scalar")]
        pub(super) struct $name(pub(super) $inner);

        impl TryFrom<Scalar> for $name {
            type Error = String;

            fn try_from(scalar: Scalar) -> Result<Self, String> {
                ($convert)(scalar).map(Self)
            }
        }
    };
}

scalar!(Real(f32), |scalar: Scalar| scalar.real().map(|number| number as f32));
scalar!(Count(u32), |scalar: Scalar| scalar.real().and_then(number::count));
scalar!(Flag(bool), |scalar: Scalar| number::flag(&scalar.text()));
scalar!(Text(String), |scalar: Scalar| Ok(scalar.text()));

#[derive(Deserialize)]
pub(super) struct Point {
    x: Real,
    y: Real,
}

impl Point {
    pub(super) fn get(self) -> Vec2 {
        Vec2::new(self.x.0, self.y.0)
    }
}

#[derive(Deserialize)]
pub(super) struct Size {
    w: Count,
    h: Count,
}

impl Size {
    pub(super) fn get(self) -> UVec2 {
        UVec2::new(self.w.0, self.h.0)
    }
}

/// `C` is the kind of its corner: a place on a page, or an offset that may be negative.
#[derive(Deserialize)]
pub(super) struct Rect<C> {
    pub(super) x: C,
    pub(super) y: C,
    pub(super) w: Count,
    pub(super) h: Count,
}

/// An object's members in the file's order, repeats and all, or those of an array that are not null, with no names.
pub(super) struct Named<T>(pub(super) Vec<(Option<String>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NamedVisitor(PhantomData))
    }
}

struct NamedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedVisitor<T> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
        let mut members = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, Option<T>>()? {
            let value = value.ok_or_else(|| A::Error::custom(format!("{name:?} is null")))?;
            members.push((Some(name), value));
        }
        Ok(Named(members))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Named<T>, A::Error> {
        let mut members = Vec::new();
        while let Some(value) = array.next_element::<Option<T>>()? {
            members.extend(value.map(|value| (None, value)));
        }
        Ok(Named(members))
    }
}
