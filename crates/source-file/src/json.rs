//! JSON whose values know where they are, for readers that say where a fault is.

use std::{borrow::Cow, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{Place, Text};

/// Parses all of `text` as a `T`, or says where and how it is wrong.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a Text<'_>) -> Result<T, (Place, String)> {
    parse_with(text, PhantomData)
}

/// Like [`parse`], for a reader that has state.
pub fn parse_with<'a, S: DeserializeSeed<'a>>(text: &'a Text<'_>, seed: S) -> Result<S::Value, (Place, String)> {
    let mut parser = serde_json::Deserializer::from_str(text);
    seed.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)).map_err(|error| {
        // The parser counts bytes, and takes only `\n` for a break.
        let (line, byte, message) = (error.line(), error.column(), error.to_string());
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let cause = message.strip_suffix(&format!(" at line {line} column {byte}")).unwrap_or(&message);
        text.malformed(line_start + byte.saturating_sub(1), cause)
    })
}

/// The keys of the outermost object, as far as `text` can be read: enough to tell what a broken file is meant to be.
pub fn outer_keys(text: &str) -> Vec<String> {
    members_of(text).into_iter().map(|(key, _)| key).collect()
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
        let unescaped = (self.is_string() && plain.contains('\\')).then(|| serde_json::from_str::<String>(source).ok());
        Some(unescaped.flatten().map_or(plain.into(), Into::into))
    }

    /// An array's elements. Anything else has none.
    pub fn elements(self) -> Vec<Self> {
        self.is_array().then(|| serde_json::from_str(self.source()).ok()).flatten().unwrap_or_default()
    }

    /// An object's members, in the file's order. Anything else has none.
    pub fn members(self) -> Vec<(String, Self)> {
        let members = if self.is_object() { members_of(self.source()) } else { Vec::new() };
        members.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

/// The last has no value if the text breaks off in it.
fn members_of(text: &str) -> Vec<(String, Option<Node<'_>>)> {
    let mut members = Vec::new();
    _ = serde_json::Deserializer::from_str(text).deserialize_map(Members(&mut members));
    members
}

struct Members<'m, 'a>(&'m mut Vec<(String, Option<Node<'a>>)>);

impl<'a> Visitor<'a> for Members<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key()? {
            let value = map.next_value();
            self.0.push((key, value.as_ref().ok().copied()));
            value?;
        }
        Ok(())
    }
}
