//! XML as people save it.

use roxmltree::ParsingOptions;
pub use roxmltree::{Document, Node};

use crate::Place;

/// Text that is not XML, or not of a kind that is safe to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct NotXml {
    /// Where.
    pub place: Place,
    /// Why.
    pub message: String,
}

/// The parser recurses, and no artist's file nests half as deep.
pub const DEEPEST: usize = 64;

/// Parses XML that may have space before it, and refuses what could exhaust the stack or memory.
pub fn parse(text: &str) -> Result<Document<'_>, NotXml> {
    let skipped = leading_space(text);
    if let Some(offset) = too_deep_at(text) {
        return Err(NotXml {
            place: Place::at(text, offset),
            message: format!("elements are nested over {DEEPEST} deep"),
        });
    }
    if let Some(offset) = text.find("<!ENTITY") {
        return Err(NotXml { place: Place::at(text, offset), message: "entities cannot be declared here".into() });
    }
    // Property lists have a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&text[skipped..], options).map_err(|error| {
        let (at, start) = (error.pos(), Place::at(text, skipped));
        let message = error.to_string().replace(&format!(" at {at}"), "");
        let is_cut_short =
            matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        let place = Place { line: start.line - 1 + at.row as usize, column: at.col as usize };
        NotXml { place: if is_cut_short { Place::at(text, text.len()) } else { place }, message }
    })
}

/// Where a node starts in the `text` that was parsed.
pub fn offset_of(text: &str, node: Node<'_, '_>) -> usize {
    leading_space(text) + node.range().start
}

/// XML allows none before its declaration, and editors leave some.
fn leading_space(text: &str) -> usize {
    text.len() - text.trim_start().len()
}

/// Follows the tags closely enough never to count fewer open elements than there are.
fn too_deep_at(text: &str) -> Option<usize> {
    let (mut depth, mut rest) = (0usize, text);
    loop {
        rest = &rest[rest.find('<')?..];
        let opaque = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(start, _)| rest.starts_with(start));
        if let Some((start, end)) = opaque {
            rest = rest[start.len()..].split_once(end)?.1;
            continue;
        }
        let mut quote = None;
        let end = rest.find(|letter| {
            quote = if quote == Some(letter) { None } else { quote.or(matches!(letter, '"' | '\'').then_some(letter)) };
            quote.is_none() && letter == '>'
        })?;
        match &rest.as_bytes()[1..end] {
            [b'/', ..] => depth = depth.saturating_sub(1),
            [b'!', ..] | [.., b'/'] => {}
            _ if depth == DEEPEST => return Some(text.len() - rest.len()),
            _ => depth += 1,
        }
        rest = &rest[end..];
    }
}
