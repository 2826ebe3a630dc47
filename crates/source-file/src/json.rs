//! JSON whose values know where they are, for readers that say where a fault is.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{Place, Text};

/// Parses all of `text` as a `T`, or says where and how it is wrong.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a Text<'_>) -> Result<T, (Place, String)> {
    serde_json::from_str(text).map_err(|error| {
        // The parser counts bytes, and takes only `\n` for a break.
        let (line, byte, message) = (error.line(), error.column(), error.to_string());
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let cause = message.strip_suffix(&format!(" at line {line} column {byte}")).unwrap_or(&message);
        text.malformed(line_start + byte.saturating_sub(1), cause)
    })
}

/// The keys of the outermost object, as far as `text` can be read: enough to tell what a broken file is meant to be.
pub fn outer_keys(text: &str) -> Vec<String> {
    let mut keys = Vec::new();
    walk(text, &mut |key, _| keys.extend(key.and_then(Node::text).map(Cow::into_owned)));
    keys
}

/// A value that is known to be well formed, and is taken apart only when that is asked for.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub struct Node<'a>(#[serde(borrow)] &'a RawValue);

impl<'a> Node<'a> {
    /// As it is written.
    pub fn source(self) -> &'a str {
        self.0.get()
    }

    /// Where it starts in the `text` that was parsed.
    pub fn offset_in(self, text: &str) -> usize {
        self.source().as_ptr().addr() - text.as_ptr().addr()
    }

    /// Whether it is an object.
    pub fn is_object(self) -> bool {
        self.source().starts_with('{')
    }

    /// Whether it is an array.
    pub fn is_array(self) -> bool {
        self.source().starts_with('[')
    }

    /// Whether it is a string.
    pub fn is_string(self) -> bool {
        self.source().starts_with('"')
    }

    /// A string's text, or anything else as it is written. `None` for `null`.
    pub fn text(self) -> Option<Cow<'a, str>> {
        let source = Some(self.source()).filter(|&source| source != "null")?;
        let plain = source.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(source);
        let unescaped = (self.is_string() && plain.contains('\\')).then(|| walk(source, &mut |_, _| {}));
        Some(unescaped.flatten().map_or(plain.into(), Into::into))
    }

    /// An array's elements. Anything else has none.
    pub fn elements(self) -> Vec<Self> {
        let mut elements = Vec::new();
        self.for_each(&mut |key, element| elements.extend(key.is_none().then_some(element)));
        elements
    }

    /// An object's members, in the file's order. Anything else has none.
    pub fn members(self) -> Vec<(String, Self)> {
        let mut members = Vec::new();
        self.for_each(&mut |key, value| members.extend(key.map(|key| (key.into_owned(), value))));
        members
    }

    /// Gives an object's members with their keys, or an array's elements with none.
    pub fn for_each(self, visit: &mut dyn FnMut(Option<Cow<'a, str>>, Self)) {
        if self.is_object() || self.is_array() {
            walk(self.source(), &mut |key, value| {
                value.into_iter().for_each(|value| visit(key.and_then(Self::text), value))
            });
        }
    }
}

/// Takes a key, if it is a member's, and a value, unless the text breaks off in that.
type Visit<'v, 'a> = &'v mut dyn FnMut(Option<Node<'a>>, Option<Node<'a>>);

/// Visits what an object or an array holds, or gives the text of a string that has escapes.
fn walk<'a>(text: &'a str, visit: Visit<'_, 'a>) -> Option<String> {
    serde_json::Deserializer::from_str(text).deserialize_any(Walk(visit)).ok().flatten()
}

macro_rules! pass_over {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Self::Value, E> {
            Ok(None)
        })*
    };
}

/// It takes every kind of value, since refusing one would link 8 KB that describes it.
struct Walk<'v, 'a>(Visit<'v, 'a>);

impl<'a> Visitor<'a> for Walk<'_, 'a> {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.to_owned()))
    }

    pass_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        while let Some(key) = map.next_key()? {
            let value = map.next_value();
            self.0(Some(key), value.as_ref().ok().copied());
            value?;
        }
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        while let Some(element) = array.next_element()? {
            self.0(None, Some(element));
        }
        Ok(None)
    }
}
