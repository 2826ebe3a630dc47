use std::{borrow::Cow, fmt};

/// A position in a text file, as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

impl Place {
    /// The place of the byte at `offset` in `text`. It reads everything before that, so keep it for errors.
    #[doc(hidden)]
    pub fn at(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|character| !matches!(character, '\n' | '\r')).count();
        Self { line: breaks + 1, column: column + 1 }
    }

    /// Splits a message of serde_json's into its place and its cause. serde_json counts bytes, and only `\n` as a break.
    #[doc(hidden)]
    pub fn of_json_error<'a>(text: &str, line: usize, byte: usize, message: &'a str) -> (Self, &'a str) {
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let cause = message.strip_suffix(&format!(" at line {line} column {byte}")).unwrap_or(message);
        (Self::at(text, line_start + byte.saturating_sub(1)), cause)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Bytes that are not text, or are in a code page that could only be guessed, from this place on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}: this is not UTF-8 or UTF-16 text; if it is in another encoding, save it as UTF-8")]
#[non_exhaustive]
pub struct NotText(pub Place);

/// Decodes UTF-8 or UTF-16, with a byte order mark or without, and XML that declares itself ISO-8859-1. The mark is
/// dropped, and line ends are left as they are.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=127, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=127, ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Ok(text.into()),
            Err(_) if declares_latin1(rest) => Ok(rest.iter().copied().map(char::from).collect()),
            Err(_) => Err(stopped_after(rest.utf8_chunks().next().map_or("", |chunk| chunk.valid()))),
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, NotText> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        // No text holds a zero, and UTF-32 read as UTF-16 is full of them.
        text.push(character.ok().filter(|&character| character != '\0').ok_or_else(|| stopped_after(&text))?);
    }
    if odd_byte.is_empty() { Ok(text.into()) } else { Err(stopped_after(&text)) }
}

fn declares_latin1(bytes: &[u8]) -> bool {
    const NAME: &[u8] = b"iso-8859-1";
    let declaration = bytes.strip_prefix(b"<?xml").and_then(|rest| rest.split(|&byte| byte == b'>').next());
    let mut quoted = declaration.unwrap_or_default().split(|byte| b"\"'".contains(byte));
    quoted.any(|value| value.eq_ignore_ascii_case(NAME))
}

fn stopped_after(text: &str) -> NotText {
    NotText(Place::at(text, text.len()))
}
