//! The text, XML and JSON forms.

use spriggan_source_file::{Text, json, xml};

use super::record::{Record, bad_font};
use crate::TextError;

pub(super) fn with_records<T>(
    bytes: &[u8],
    read: impl FnOnce(&[Record<'_>]) -> Result<T, TextError>,
) -> Result<T, TextError> {
    let mut text = Text::decode(bytes).map_err(bad_font)?;
    let malformed = |(place, message)| bad_font(format_args!("{place}: {message}"));
    match text.trim_start().chars().next() {
        Some('<') => {
            // Some tools write each glyph's own letter, whichever that is.
            xml::mend(&mut text);
            read(&of_xml(&xml::parse(&text).map_err(malformed)?, &text))
        }
        Some('{') => read(&of_json(json::parse(&text).map_err(malformed)?, &text)),
        _ => read(&of_lines(&text)),
    }
}

fn of_xml<'a>(document: &'a xml::Document<'a>, text: &'a Text<'a>) -> Vec<Record<'a>> {
    let record = |node: xml::Node<'a, 'a>| Record {
        tag: node.tag_name().name(),
        values: node.attributes().map(|pair| (pair.name().into(), xml::restored(pair.value()))).collect(),
        file: Some(text),
        offset: xml::offset_of(text, node),
    };
    document.descendants().filter(xml::Node::is_element).map(record).collect()
}

fn of_json<'a>(root: json::Node<'a>, text: &'a Text<'a>) -> Vec<Record<'a>> {
    const TAGS: [(&str, &str); 7] = [
        ("info", "info"),
        ("common", "common"),
        ("pages", "page"),
        ("chars", "char"),
        ("kernings", "kerning"),
        ("distanceField", "distanceField"),
        // That of msdf-atlas-gen, which is only to be refused.
        ("atlas", "atlas"),
    ];
    let mut records = Vec::new();
    for (key, value) in root.members() {
        let Some((_, tag)) = TAGS.into_iter().find(|(own, _)| *own == key && value.text().is_some()) else { continue };
        for (number, item) in (if value.is_array() { value.elements() } else { vec![value] }).into_iter().enumerate() {
            let mut values: Vec<_> =
                item.members().into_iter().filter_map(|(key, value)| Some((key.into(), value.text()?))).collect();
            if let Some(file) = item.text().filter(|_| item.is_string()) {
                values = vec![("id".into(), number.to_string().into()), ("file".into(), file)];
            }
            records.push(Record { tag, values, file: Some(text), offset: item.offset_in(text) });
        }
    }
    records
}

fn of_lines<'a>(text: &'a Text<'a>) -> Vec<Record<'a>> {
    let record = |end: &mut usize, line: &'a str| {
        let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let values =
            std::iter::from_fn(|| next_value(&mut rest)).map(|(key, value)| (key.into(), value.into())).collect();
        Some(Record { tag, values, file: Some(text), offset: std::mem::replace(end, *end + line.len()) })
    };
    text.split_inclusive(['\n', '\r']).scan(0, record).filter(|record| !record.tag.is_empty()).collect()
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
