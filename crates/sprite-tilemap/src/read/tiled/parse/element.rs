//! An XML element or a JSON object. Tiled says the same in both, and mostly in the same words.

use std::{borrow::Cow, fmt::Display, ops::RangeInclusive};

use spriggan_engine_core::{Color, Vec2, glam::IVec2};
use spriggan_source_file::{Text, json, xml};

use crate::MapFault;

/// Any more pixels or cells than this, and sums of them could overflow.
pub(super) const LARGEST: i32 = 1 << 28;

pub(super) struct Element<'a> {
    file: &'a Text<'a>,
    /// Of the element, in its file.
    offset: usize,
    pub(super) form: Form<'a>,
}

pub(super) enum Form<'a> {
    Xml(xml::Node<'a, 'a>),
    Json(Vec<(String, json::Node<'a>)>),
}

/// Parses a file, and gives `read` its outermost element.
pub(super) fn with_root<T>(
    file: &Text<'_>,
    read: impl FnOnce(&Element<'_>) -> Result<T, MapFault>,
) -> Result<T, MapFault> {
    let empty = Element { file, offset: 0, form: Form::Json(Vec::new()) };
    match file.trim_start().starts_with('<') {
        true => read(&empty.of_xml(xml::parse(file).map_err(MapFault::malformed)?.root_element())),
        false => read(&empty.of_json(json::parse(file).map_err(MapFault::malformed)?)),
    }
}

impl<'a> Element<'a> {
    /// Another element of the same file.
    pub(super) fn of_xml(&self, node: xml::Node<'a, 'a>) -> Self {
        Self { file: self.file, offset: xml::offset_of(self.file, node), form: Form::Xml(node) }
    }

    /// The same, in JSON.
    pub(super) fn of_json(&self, node: json::Node<'a>) -> Self {
        Self { file: self.file, offset: node.offset_in(self.file), form: Form::Json(node.members()) }
    }

    /// Says where `fault` is.
    pub(super) fn place(&self, fault: impl Into<MapFault>) -> MapFault {
        fault.into().within(self.file.place(self.offset))
    }

    pub(super) fn fault(&self, message: impl Display) -> MapFault {
        self.place(MapFault::invalid(message))
    }

    /// A fault in one of its values. In JSON those may be far from its start.
    pub(super) fn fault_in(&self, key: &str, message: impl Display) -> MapFault {
        let offset = self.member(key).map_or(self.offset, |value| value.offset_in(self.file));
        MapFault::invalid(message).within(self.file.place(offset))
    }

    /// Its tag in XML, and its `type` in JSON.
    pub(super) fn kind(&self) -> Cow<'a, str> {
        match self.form {
            Form::Xml(node) => node.tag_name().name().into(),
            Form::Json(_) => self.value("type").unwrap_or_default(),
        }
    }

    /// In JSON, the value of a key, unless it is null.
    pub(super) fn member(&self, key: &str) -> Option<json::Node<'a>> {
        let Form::Json(members) = &self.form else { return None };
        members.iter().rfind(|(name, _)| name == key).map(|(_, value)| *value).filter(|value| value.source() != "null")
    }

    /// The children with this tag in XML, or the array or the one object under this key in JSON.
    pub(super) fn children(&self, tag: &str, key: &str) -> Vec<Self> {
        match (&self.form, self.member(key)) {
            (Form::Xml(node), _) => {
                let is_wanted =
                    |child: &xml::Node<'_, '_>| child.is_element() && (tag == "*" || child.has_tag_name(tag));
                node.children().filter(is_wanted).map(|child| self.of_xml(child)).collect()
            }
            (_, Some(one)) if one.is_object() => vec![self.of_json(one)],
            (_, list) => {
                let elements = list.map(json::Node::elements).unwrap_or_default();
                elements.into_iter().filter(|node| node.is_object()).map(|node| self.of_json(node)).collect()
            }
        }
    }

    /// Like Tiled, it takes the last if there are several.
    pub(super) fn child(&self, name: &str) -> Option<Self> {
        self.children(name, name).pop()
    }

    /// An attribute or a member, as text. One that is empty counts as absent.
    pub(super) fn value(&self, key: &str) -> Option<Cow<'a, str>> {
        let value = match &self.form {
            Form::Xml(node) => node.attribute(key).map(Cow::from),
            Form::Json(_) => self.member(key).and_then(json::Node::text),
        };
        value.filter(|value| !value.is_empty())
    }

    pub(super) fn is(&self, key: &str, word: &str) -> bool {
        self.value(key).is_some_and(|value| value == word)
    }

    /// For text that is kept.
    pub(super) fn checked(&self, text: impl Into<String>) -> Result<String, MapFault> {
        let text = text.into();
        self.file.check(&text)?;
        Ok(text)
    }

    pub(super) fn text(&self, key: &str) -> Result<String, MapFault> {
        self.checked(self.value(key).unwrap_or_default())
    }

    /// That of a tile or an object, which Tiled 1.9 alone did not call `type`.
    pub(super) fn class(&self) -> Result<String, MapFault> {
        self.checked(self.value("class").or(self.value("type")).unwrap_or_default())
    }

    pub(super) fn parsed<T>(
        &self,
        key: &str,
        needed: impl Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, MapFault> {
        let Some(text) = self.value(key) else { return Ok(None) };
        let shown = &text[..text.floor_char_boundary(40)];
        parse(text.trim())
            .map(Some)
            .ok_or_else(|| self.fault_in(key, format!("`{key}` is {shown:?}, and must be {needed}")))
    }

    pub(super) fn real(&self, key: &str) -> Result<Option<f32>, MapFault> {
        self.parsed(key, "a number", real)
    }

    pub(super) fn whole(&self, key: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, MapFault> {
        let needed = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(key, needed, |text| i32::try_from(whole(text)?).ok().filter(|number| range.contains(number)))
    }

    /// Zero if it is absent.
    pub(super) fn count(&self, key: &str) -> Result<u32, MapFault> {
        Ok(self.whole(key, 0..=LARGEST)?.map_or(0, i32::unsigned_abs))
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>, MapFault> {
        self.parsed(key, "true, false, 1 or 0", flag)
    }

    pub(super) fn pair(&self, [x, y]: [&str; 2], absent: f32) -> Result<Vec2, MapFault> {
        Ok(Vec2::new(self.real(x)?.unwrap_or(absent), self.real(y)?.unwrap_or(absent)))
    }

    /// Its `x` and `y`, in cells.
    pub(super) fn cell(&self, keys: [&str; 2]) -> Result<IVec2, MapFault> {
        let [x, y] = keys.map(|key| self.whole(key, -LARGEST..=LARGEST));
        Ok(IVec2::new(x?.unwrap_or(0), y?.unwrap_or(0)))
    }

    /// Like Tiled, it passes over one that is no colour.
    pub(super) fn color(&self, key: &str, warnings: &mut Vec<String>) -> Option<Color> {
        let text = self.value(key)?;
        let color = color(&text);
        warnings.extend(color.is_none().then(|| format!("a `{key}` of {text:?} is no colour, and is passed over")));
        color
    }
}

pub(super) fn real(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

/// Also takes `7.0` and `1e+06`, as scripts and Qt write them.
pub(super) fn whole(text: &str) -> Option<i64> {
    let inexact = || text.trim().parse().ok().filter(|&number: &f64| number == (number as i64) as f64);
    text.trim().parse().ok().or_else(|| inexact().map(|number| number as i64))
}

pub(super) fn flag(text: &str) -> Option<bool> {
    let word = [("true", true), ("false", false)].into_iter().find(|(word, _)| text.trim().eq_ignore_ascii_case(word));
    word.map(|(_, flag)| flag).or_else(|| Some(whole(text)? != 0))
}

/// `#RGB`, `#RRGGBB` or `#AARRGGBB`, with or without the sign.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| !digits.starts_with('+'))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [a, r, g, b] = match digits.len() {
        3 => [15, number >> 8, number >> 4, number].map(|digit| (digit & 15) as u8 * 17),
        6 => (number | 0xff00_0000).to_be_bytes(),
        8 => number.to_be_bytes(),
        _ => return None,
    };
    Some(Color::rgba(r, g, b, a))
}
