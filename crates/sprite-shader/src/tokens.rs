/// A word, a number or one other character of WGSL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Token<'a> {
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
    /// How many braces are open around it.
    pub(crate) depth: usize,
}

/// Splits `source`, leaving out blanks and comments. A block comment that never ends gives its offset.
pub(crate) fn tokens(source: &str) -> Result<Vec<Token<'_>>, usize> {
    let is_word = |c: char| c == '_' || c.is_ascii_alphanumeric() || !(c.is_ascii() || is_blank(c));
    let (mut tokens, mut offset, mut depth) = (Vec::new(), 0, 0usize);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        offset += if rest.starts_with("//") {
            rest.find(['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}']).unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            block_comment_len(rest).ok_or(offset)?
        } else if is_blank(first) {
            first.len_utf8()
        } else {
            let len = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { 1 };
            depth = depth.saturating_sub(usize::from(first == '}'));
            tokens.push(Token { offset, text: &rest[..len], depth });
            depth += usize::from(first == '{');
            len
        };
    }
    Ok(tokens)
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

/// WGSL's block comments nest.
fn block_comment_len(text: &str) -> Option<usize> {
    let (mut len, mut open) = (2, 1);
    while open > 0 {
        match text.as_bytes().get(len..len + 2)? {
            b"/*" => (len, open) = (len + 2, open + 1),
            b"*/" => (len, open) = (len + 2, open - 1),
            _ => len += 1,
        }
    }
    Some(len)
}
