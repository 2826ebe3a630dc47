use roxmltree::{Document, Node, ParsingOptions};
use spriggan_source_file::Place;

use crate::SheetFault;

/// The parser recurses, and no sheet nests a tenth as deep.
pub(crate) const DEEPEST: usize = 64;

pub(crate) fn parse(text: &str) -> Result<Document<'_>, SheetFault> {
    let skipped = leading_space(text);
    if let Some(offset) = too_deep_at(text) {
        return Err(SheetFault::at(text, offset, format!("elements are nested over {DEEPEST} deep")));
    }
    if let Some(offset) = text.find("<!ENTITY") {
        return Err(SheetFault::at(text, offset, "a sheet cannot declare entities"));
    }
    // Property lists have a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&text[skipped..], options).map_err(|error| {
        let (at, start) = (error.pos(), Place::at(text, skipped));
        let message = error.to_string().replace(&format!(" at {at}"), "");
        let is_cut_short =
            matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        let place = Place { line: start.line - 1 + at.row as usize, column: at.col as usize };
        SheetFault::Malformed { place: if is_cut_short { Place::at(text, text.len()) } else { place }, message }
    })
}

/// Where a node starts in the `text` that was parsed.
pub(crate) fn offset_of(text: &str, node: Node<'_, '_>) -> usize {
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
