//! The text and XML forms hold the same records.

use std::fmt::Display;

use spriggan_source_file::{Place, xml};

use crate::TextError;

pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    values: Vec<(&'a str, &'a str)>,
    /// The whole file, and where in it this is.
    place: (&'a str, usize),
}

impl<'a> Record<'a> {
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.values.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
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

    pub(super) fn fault(&self, message: impl Display) -> TextError {
        TextError::BadFont(format!("{}: {message}", Place::at(self.place.0, self.place.1)))
    }
}

pub(super) fn each_record(
    text: &str,
    mut each: impl FnMut(&Record<'_>) -> Result<(), TextError>,
) -> Result<(), TextError> {
    if text.trim_start().starts_with('<') {
        let document = xml::parse(text).map_err(|error| TextError::BadFont(error.to_string()))?;
        return document.descendants().filter(xml::Node::is_element).try_for_each(|node| {
            let values = node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
            each(&Record { tag: node.tag_name().name(), values, place: (text, xml::offset_of(text, node)) })
        });
    }
    let mut offset = 0;
    text.split_inclusive(['\n', '\r']).try_for_each(|line| {
        let place = (text, offset);
        offset += line.len();
        let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let values = std::iter::from_fn(|| next_value(&mut rest)).collect();
        each(&Record { tag, values, place })
    })
}

/// A value may be quoted, bare or empty. Some tools write `letter="""`, so a quote closes only before a space.
fn next_value<'a>(rest: &mut &'a str) -> Option<(&'a str, &'a str)> {
    let (key, after) = rest.split_once('=')?;
    let (value, left) = match after.strip_prefix('"') {
        Some(quoted) => {
            let closes = |&end: &usize| quoted[end + 1..].chars().next().is_none_or(char::is_whitespace);
            quoted
                .match_indices('"')
                .map(|(end, _)| end)
                .find(closes)
                .map_or((quoted, ""), |end| (&quoted[..end], &quoted[end + 1..]))
        }
        None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
    };
    *rest = left;
    Some((key.trim(), value))
}
