//! A first look at XML, which needs no parser and goes on past what one would refuse.

/// Each tag and declaration with its offset, from its `<` to its `>` or to the end of a text that is cut short.
pub(crate) fn tags(text: &str) -> impl Iterator<Item = (usize, &str)> {
    const OPAQUE: [(&str, &str); 3] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.find('<')?..];
        while let Some((start, end)) = OPAQUE.into_iter().find(|(start, _)| rest.starts_with(start)) {
            rest = rest[start.len()..].split_once(end)?.1;
            rest = &rest[rest.find('<')?..];
        }
        let end = quoted(rest).find(|&(_, letter, is_quoted)| letter == '>' && !is_quoted);
        let (offset, tag) = (text.len() - rest.len(), &rest[..end.map_or(rest.len(), |(end, ..)| end + 1)]);
        rest = &rest[tag.len()..];
        Some((offset, tag))
    })
}

/// Each character of a tag with its offset, and whether it is inside quotes.
pub(crate) fn quoted(tag: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let mut quote = None;
    tag.char_indices().map(move |(at, letter)| {
        quote = if quote == Some(letter) { None } else { quote.or(matches!(letter, '"' | '\'').then_some(letter)) };
        (at, letter, quote.is_some())
    })
}
