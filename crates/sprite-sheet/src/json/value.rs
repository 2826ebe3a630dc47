//! JSON's values as exporters and editors spell them: numbers in quotes, whole numbers with a point, flags as words.
//! They are taken apart on demand, since a derived reader is several kilobytes for each kind of object.

use std::borrow::Cow;

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_source_file::{
    Text,
    json::{self, Node},
};

use crate::{SheetFault, number};

pub(super) const RECT: &[&str; 4] = &["x", "y", "w", "h"];

/// Boxed, since a fault is large and nearly every line may pass one up.
pub(super) type Read<T> = Result<T, Box<SheetFault>>;

type Entries<'a> = Vec<(Option<Cow<'a, str>>, Value<'a>)>;

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    file: &'a Text<'a>,
    /// If it is missing, the object that lacks it.
    node: Node<'a>,
    missing: Option<&'static str>,
}

impl<'a> Value<'a> {
    pub(super) fn root(file: &'a Text<'a>) -> Result<Self, SheetFault> {
        Ok(Self { file, node: json::parse(file).map_err(SheetFault::malformed)?, missing: None })
    }

    /// It is placed at the value's end, as the parser's own are.
    pub(super) fn fault(&self, message: String) -> Box<SheetFault> {
        let end = self.node.offset_in(self.file) + self.node.source().len() - 1;
        SheetFault::at(self.file, end, message).into()
    }

    fn is_not(&self, wanted: &str) -> Box<SheetFault> {
        let found = match self.node.source() {
            _ if self.node.is_object() => "an object",
            _ if self.node.is_array() => "an array",
            source => source,
        };
        self.fault(self.missing.map_or(format!("{found} is not {wanted}"), |key| format!("missing field `{key}`")))
    }

    /// `None` if it is missing or null.
    pub(super) fn given(&self) -> Option<&Self> {
        (self.missing.is_none() && self.node.source() != "null").then_some(self)
    }

    pub(super) fn optional<T>(&self, read: impl FnOnce(&Self) -> Read<T>) -> Read<Option<T>> {
        self.given().map(read).transpose()
    }

    /// An object's members in the file's order, repeats and all, or an array's elements with no names.
    fn entries(&self) -> Read<Entries<'a>> {
        if self.missing.is_some() || !(self.node.is_object() || self.node.is_array()) {
            return Err(self.is_not("an object or an array"));
        }
        let mut entries = Vec::new();
        self.node.for_each(&mut |key, node| entries.push((key, Self { node, ..*self })));
        Ok(entries)
    }

    /// Its [`entries`](Self::entries), less an array's nulls.
    pub(super) fn named(&self) -> Read<Entries<'a>> {
        let mut entries = self.entries()?;
        entries.retain(|(key, value)| key.is_some() || value.given().is_some());
        match entries.iter().find(|(_, value)| value.given().is_none()) {
            Some((Some(key), null)) => Err(null.fault(format!("{key:?} is null"))),
            _ => Ok(entries),
        }
    }

    /// An array's elements.
    pub(super) fn list<T>(&self, read: impl Fn(&Self) -> Read<T>) -> Read<Vec<T>> {
        if self.missing.is_some() || !self.node.is_array() {
            return Err(self.is_not("an array"));
        }
        let mut list = Vec::new();
        for (_, element) in &self.entries()? {
            list.push(read(element)?);
        }
        Ok(list)
    }

    /// These members of an object, or all the elements of an array.
    pub(super) fn fields<const N: usize>(&self, keys: &[&'static str; N]) -> Read<[Self; N]> {
        let mut fields = [*self; N];
        self.fill(keys, &mut fields).map(|()| fields)
    }

    fn fill(&self, keys: &[&'static str], fields: &mut [Self]) -> Read<()> {
        let entries = self.entries()?;
        if self.node.is_array() && entries.len() != keys.len() {
            return Err(self.fault(format!("the array has {} values, and needs {}", entries.len(), keys.len())));
        }
        fields.iter_mut().zip(keys).for_each(|(field, key)| field.missing = Some(key));
        for (number, (key, value)) in entries.iter().enumerate() {
            let key = match key.as_deref() {
                Some("premultiplyAlpha" | "premultipliedAlpha") => "pma",
                Some("relatedMultiPacks") => "related_multi_packs",
                key => key.unwrap_or_else(|| keys[number]),
            };
            if let Some((field, _)) = fields.iter_mut().zip(keys).find(|(_, wanted)| **wanted == key)
                && std::mem::replace(field, *value).missing.is_none()
            {
                return Err(value.fault(format!("duplicate field `{key}`")));
            }
        }
        Ok(())
    }

    fn scalar(&self) -> Read<Cow<'a, str>> {
        let is_scalar = self.missing.is_none() && !self.node.is_object() && !self.node.is_array();
        self.node.text().filter(|_| is_scalar).ok_or_else(|| self.is_not("a number, a flag or a string"))
    }

    /// A string, and nothing else.
    pub(super) fn string(&self) -> Read<String> {
        if self.node.is_string() { self.text() } else { Err(self.is_not("a string")) }
    }

    /// `2.0` is the same name as `2`.
    pub(super) fn text(&self) -> Read<String> {
        let number = self.node.source().parse::<f64>();
        self.scalar().map(|text| number.map_or_else(|_| text.into_owned(), |number| number.to_string()))
    }

    pub(super) fn flag(&self) -> Read<bool> {
        number::flag(&self.text()?).map_err(|message| self.fault(message))
    }

    pub(super) fn real(&self) -> Read<f32> {
        number::real(&self.scalar()?).map(|number| number as f32).map_err(|message| self.fault(message))
    }

    pub(super) fn count(&self) -> Read<u32> {
        number::real(&self.scalar()?).and_then(number::count).map_err(|message| self.fault(message))
    }

    pub(super) fn counts<const N: usize>(&self, keys: &[&'static str; N]) -> Read<[u32; N]> {
        let mut counts = [0; N];
        for (count, field) in counts.iter_mut().zip(&self.fields(keys)?) {
            *count = field.count()?;
        }
        Ok(counts)
    }

    pub(super) fn point(&self) -> Read<Vec2> {
        let [x, y] = &self.fields(&["x", "y"])?;
        Ok(Vec2::new(x.real()?, y.real()?))
    }

    pub(super) fn size(&self) -> Read<UVec2> {
        self.counts(&["w", "h"]).map(UVec2::from)
    }
}
