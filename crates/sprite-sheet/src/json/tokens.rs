//! A file's keys and values in one list. Derived readers would be several kilobytes for each kind of object.

use std::{borrow::Cow, fmt};

use serde::{
    Deserializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
};
use spriggan_source_file::{Place, Text, json};

pub(super) enum Token<'a> {
    Null,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// With how many tokens it holds, which follow it.
    Array(usize),
    Object(usize),
}

pub(super) struct Tokens<'a> {
    pub(super) file: &'a Text<'a>,
    pub(super) list: Vec<Token<'a>>,
    stop_at: Option<usize>,
}

impl<'a> Tokens<'a> {
    /// It fails at the end of the token `stop_at`, which is how to learn where that is.
    pub(super) fn parse(file: &'a Text<'a>, stop_at: Option<usize>) -> Result<Self, (Place, String)> {
        let mut tokens = Self { file, list: Vec::new(), stop_at };
        json::parse_with(file, &mut tokens).map(|()| tokens)
    }

    fn push<E: Error>(&mut self, token: Token<'a>) -> Result<(), E> {
        self.list.push(token);
        self.end(self.list.len() - 1)
    }

    fn end<E: Error>(&self, at: usize) -> Result<(), E> {
        if self.stop_at == Some(at) { Err(E::custom("")) } else { Ok(()) }
    }
}

impl<'a> DeserializeSeed<'a> for &mut Tokens<'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut Tokens<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.push(Token::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<(), E> {
        self.push(Token::Flag(flag))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.push(Token::Number(number))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'a str) -> Result<(), E> {
        self.push(Token::Text(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.push(Token::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<(), A::Error> {
        let at = self.list.len();
        self.list.push(Token::Null);
        while array.next_element_seed(&mut *self)?.is_some() {}
        self.list[at] = Token::Array(self.list.len() - at - 1);
        self.end(at)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<(), A::Error> {
        let at = self.list.len();
        self.list.push(Token::Null);
        while object.next_key_seed(&mut *self)?.is_some() {
            object.next_value_seed(&mut *self)?;
        }
        self.list[at] = Token::Object(self.list.len() - at - 1);
        self.end(at)
    }
}
