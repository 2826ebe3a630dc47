//! JSON's values as exporters and editors spell them: numbers in quotes, whole numbers with a point, flags as words.

use spriggan_engine_core::{UVec2, Vec2};

use super::tokens::{Token, Tokens};
use crate::{SheetFault, number};

pub(super) const RECT: &[&str; 4] = &["x", "y", "w", "h"];

/// Boxed, since a fault is large and nearly every line may pass one up.
pub(super) type Read<T> = Result<T, Box<SheetFault>>;

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    tokens: &'a Tokens<'a>,
    /// If it is missing, the object that lacks it.
    at: usize,
    missing: Option<&'static str>,
}

/// An object's members in the file's order, repeats and all, or an array's elements with no names.
struct Entries<'a> {
    next: Value<'a>,
    end: usize,
    has_keys: bool,
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Option<&'a str>, Value<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let key = match self.next.tokens.list[..self.end].get(self.next.at)? {
            Token::Text(key) if self.has_keys => Some(&**key),
            _ => None,
        };
        let value = Value { at: self.next.at + usize::from(self.has_keys), ..self.next };
        self.next.at = value.end();
        Some((key, value))
    }
}

impl<'a> Value<'a> {
    pub(super) fn root(tokens: &'a Tokens<'a>) -> Self {
        Self { tokens, at: 0, missing: None }
    }

    fn token(&self) -> &'a Token<'a> {
        if self.missing.is_some() { &Token::Null } else { &self.tokens.list[self.at] }
    }

    fn end(&self) -> usize {
        self.at + 1 + if let Token::Array(held) | Token::Object(held) = self.token() { *held } else { 0 }
    }

    pub(super) fn fault(&self, message: String) -> Box<SheetFault> {
        match Tokens::parse(self.tokens.file, Some(self.at)) {
            Err((place, _)) => SheetFault::Malformed { place, message }.into(),
            Ok(_) => unreachable!("it stops at any of its tokens"),
        }
    }

    fn is_not(&self, wanted: &str) -> Box<SheetFault> {
        self.fault(match (self.missing, self.token()) {
            (Some(key), _) => format!("missing field `{key}`"),
            (_, Token::Null) => format!("null is not {wanted}"),
            (_, Token::Array(_)) => format!("an array is not {wanted}"),
            (_, Token::Object(_)) => format!("an object is not {wanted}"),
            _ => format!("{:?} is not {wanted}", self.text().unwrap_or_default()),
        })
    }

    /// `None` if it is missing or null.
    pub(super) fn given(&self) -> Option<&Self> {
        (!matches!(self.token(), Token::Null)).then_some(self)
    }

    pub(super) fn optional<T>(&self, read: impl FnOnce(&Self) -> Read<T>) -> Read<Option<T>> {
        self.given().map(read).transpose()
    }

    fn entries(&self) -> Read<Entries<'a>> {
        let has_keys = match self.token() {
            Token::Object(_) => true,
            Token::Array(_) => false,
            _ => return Err(self.is_not("an object or an array")),
        };
        Ok(Entries { next: Self { at: self.at + 1, ..*self }, end: self.end(), has_keys })
    }

    /// Its [`entries`](Self::entries), less an array's nulls.
    pub(super) fn named(&self) -> Read<impl Iterator<Item = (Option<&'a str>, Self)> + use<'a>> {
        match self.entries()?.find(|(key, value)| key.is_some() && value.given().is_none()) {
            Some((Some(key), null)) => Err(null.fault(format!("{key:?} is null"))),
            _ => Ok(self.entries()?.filter(|(_, value)| value.given().is_some())),
        }
    }

    /// An array's elements.
    pub(super) fn list<T>(&self, read: fn(&Self) -> Read<T>) -> Read<Vec<T>> {
        let (Token::Array(_), mut list) = (self.token(), Vec::new()) else { return Err(self.is_not("an array")) };
        for (_, element) in self.entries()? {
            list.push(read(&element)?);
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
        if !entries.has_keys && self.entries()?.count() != keys.len() {
            return Err(self.fault(format!("an object is needed here, or an array of {}", keys.len())));
        }
        fields.iter_mut().zip(keys).for_each(|(field, key)| field.missing = Some(key));
        for (number, (key, value)) in entries.enumerate() {
            let key = match key {
                Some("premultiplyAlpha" | "premultipliedAlpha") => "pma",
                Some("relatedMultiPacks") => "related_multi_packs",
                key => key.unwrap_or_else(|| keys[number]),
            };
            if let Some((field, _)) = fields.iter_mut().zip(keys).find(|(_, wanted)| **wanted == key)
                && std::mem::replace(field, value).missing.is_none()
            {
                return Err(value.fault(format!("duplicate field `{key}`")));
            }
        }
        Ok(())
    }

    /// A string, and nothing else.
    pub(super) fn string(&self) -> Read<String> {
        if let Token::Text(_) = self.token() { self.text() } else { Err(self.is_not("a string")) }
    }

    pub(super) fn text(&self) -> Read<String> {
        match self.token() {
            Token::Flag(flag) => Ok(flag.to_string()),
            Token::Number(number) => Ok(number.to_string()),
            Token::Text(text) => Ok(text.to_string()),
            _ => Err(self.is_not("a number, a flag or a string")),
        }
    }

    pub(super) fn flag(&self) -> Read<bool> {
        let Token::Flag(flag) = *self.token() else {
            return number::flag(&self.text()?).map_err(|message| self.fault(message));
        };
        Ok(flag)
    }

    fn number(&self) -> Read<f64> {
        let Token::Number(number) = *self.token() else {
            return number::real(&self.text()?).map_err(|message| self.fault(message));
        };
        Ok(number)
    }

    pub(super) fn real(&self) -> Read<f32> {
        self.number().map(|number| number as f32)
    }

    pub(super) fn count(&self) -> Read<u32> {
        number::count(self.number()?).map_err(|message| self.fault(message))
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
