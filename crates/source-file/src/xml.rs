//! XML as people save it.

use std::borrow::Cow;

use roxmltree::ParsingOptions;
pub use roxmltree::{Document, Node};

use crate::{
    Place, Text,
    text::{quoted, tags},
};

/// The parser recurses, and no artist's file nests half as deep.
pub const DEEPEST: usize = 64;

/// Characters that Unicode sets aside for such uses. Unlike an escape, each takes one column, so places stay true.
const STAND_INS: [(char, &str); 2] = [('&', "\u{fdd0}"), ('<', "\u{fdd1}")];

/// Parses XML that may have space before it, and refuses what could exhaust the stack or memory.
pub fn parse<'a>(text: &'a Text<'_>) -> Result<Document<'a>, (Place, String)> {
    check_is_bounded(text)?;
    // XML allows no space before its declaration, and editors leave some.
    let skipped = text.len() - text.trim_start().len();
    // Property lists and old maps have a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&text[skipped..], options).map_err(|error| {
        let (at, message) = (error.pos(), error.to_string());
        let offset = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => text.len(),
            // The parser takes only `\n` for a break.
            _ => {
                let lines = text[skipped..].split_inclusive('\n').take(at.row as usize - 1);
                let start = skipped + lines.map(str::len).sum::<usize>();
                start + text[start..].chars().take(at.col as usize - 1).map(char::len_utf8).sum::<usize>()
            }
        };
        text.malformed(offset, &message.replace(&format!(" at {at}"), ""))
    })
}

/// Where a node starts in the `text` that was parsed.
pub fn offset_of(text: &str, node: Node<'_, '_>) -> usize {
    text.len() - node.document().input_text().len() + node.range().start
}

/// An element's own text, whatever comments are in it.
pub fn content(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|part| part.text()).collect()
}

/// Some exporters do not escape `&` or `<` in a value. This lets such a text be parsed, and says whether it had any.
/// [`restored`] gives them back.
pub fn mend(text: &mut Text<'_>) -> bool {
    let (mut mended, mut copied) = (String::new(), 0);
    for (start, tag) in tags(text).filter(|(_, tag)| tag.ends_with('>')) {
        for (at, letter, is_quoted) in quoted(tag) {
            let stand_in = STAND_INS.iter().find(|(bare, _)| is_quoted && letter == *bare);
            if let Some((_, stand_in)) = stand_in.filter(|_| !starts_with_escape(&tag[at..])) {
                mended.extend([&text[std::mem::replace(&mut copied, start + at + 1)..start + at], stand_in]);
            }
        }
    }
    if copied > 0 {
        text.text = (mended + &text[copied..]).into();
    }
    copied > 0
}

/// A value from a text that has been through [`mend`], as it was written.
pub fn restored(value: &str) -> Cow<'_, str> {
    STAND_INS.iter().fold(value.into(), |value, (bare, stand_in)| match value.contains(stand_in) {
        true => value.replace(stand_in, &bare.to_string()).into(),
        false => value,
    })
}

fn starts_with_escape(text: &str) -> bool {
    let body =
        text.strip_prefix('&').and_then(|rest| Some(&rest[..rest.bytes().take(12).position(|end| end == b';')?]));
    let is_number = |digits: &str, radix| u32::from_str_radix(digits, radix).is_ok();
    body.is_some_and(|body| match (body.strip_prefix("#x"), body.strip_prefix('#')) {
        (Some(digits), _) => is_number(digits, 16),
        (_, Some(digits)) => is_number(digits, 10),
        _ => ["amp", "lt", "gt", "quot", "apos"].contains(&body),
    })
}

/// Follows the tags closely enough never to count fewer open elements than there are.
fn check_is_bounded(text: &Text<'_>) -> Result<(), (Place, String)> {
    let mut depth = 0usize;
    for (offset, tag) in tags(text) {
        match tag.as_bytes() {
            [b'<', b'!', ..] if tag[1..].contains('<') || !tag.starts_with("<!DOCTYPE") && depth == 0 => {
                return Err(text.malformed(offset, "entities and the like cannot be declared here"));
            }
            [b'<', b'/', ..] => depth = depth.saturating_sub(1),
            [b'<', b'!', ..] | [.., b'/', b'>'] => {}
            _ if depth == DEEPEST => {
                return Err(text.malformed(offset, &format!("elements are nested over {DEEPEST} deep")));
            }
            _ => depth += 1,
        }
    }
    Ok(())
}
