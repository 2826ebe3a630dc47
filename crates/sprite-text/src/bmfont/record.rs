//! Every form of the format holds the same records.

use std::{borrow::Cow, fmt::Display};

use spriggan_source_file::Text;

use crate::TextError;

pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    pub(super) values: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// The whole file, unless it is binary.
    pub(super) file: Option<&'a Text<'a>>,
    /// Where in that it is.
    pub(super) offset: usize,
}

impl Record<'_> {
    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(name, _)| name == key).map(|(_, value)| &**value)
    }

    /// A page's file, which is the only text that is used.
    pub(super) fn file_name(&self) -> Result<&str, TextError> {
        let name = self.text("file").unwrap_or_default();
        self.file.map_or(Ok(()), |file| file.check(name)).map_err(bad_font)?;
        Ok(name)
    }

    pub(super) fn optional(&self, key: &str) -> Result<Option<f32>, TextError> {
        let parse = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.abs() < 1e7);
        self.text(key)
            .map(|text| parse(text).ok_or_else(|| self.fault(format_args!("{key} is {text:?}, not a number"))))
            .transpose()
    }

    pub(super) fn number(&self, key: &str) -> Result<f32, TextError> {
        self.optional(key)?.ok_or_else(|| self.fault(format_args!("this {} has no {key}", self.tag)))
    }

    pub(super) fn whole(&self, key: &str) -> Result<u32, TextError> {
        let number = self.number(key)?;
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        is_whole.then_some(number as u32).ok_or_else(|| self.fault(format_args!("{key} is {number}, not a count")))
    }

    pub(super) fn place(&self) -> String {
        self.file.map_or_else(|| format!("byte {}", self.offset), |file| file.place(self.offset).to_string())
    }

    pub(super) fn fault(&self, message: impl Display) -> TextError {
        bad_font(format_args!("{}: {message}", self.place()))
    }
}

pub(super) fn bad_font(message: impl Display) -> TextError {
    TextError::BadFont(message.to_string())
}
