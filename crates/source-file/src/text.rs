use std::{borrow::Cow, cell::Cell, fmt, ops::Deref};

/// A position in a text file, as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

impl Place {
    const START: Self = Self { line: 1, column: 1 };

    /// The place at `end`, if this is the one at `start`.
    fn after(self, text: &str, start: usize, end: usize) -> Self {
        text[start..end].char_indices().fold(self, |place, (at, character)| match character {
            '\n' if text[..start + at].ends_with('\r') => place,
            '\n' | '\r' => Self { line: place.line + 1, column: 1 },
            _ => Self { column: place.column + 1, ..place },
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

const NOT_TEXT: &str = match cfg!(feature = "encodings") {
    true => {
        "this is not UTF-8, UTF-16 with a byte order mark, or a known encoding that the file declares: save it as UTF-8"
    }
    false => "this is not UTF-8: save it as that, or for UTF-16 turn on the `encodings` feature",
};

/// Bytes that are needed as text, and are in a code page that could only be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}: {NOT_TEXT}")]
#[non_exhaustive]
pub struct NotText(pub Place);

/// A file's text. Bytes that could not be decoded are U+FFFD in it, and a reader [checks](Self::check) what it uses.
#[derive(Debug)]
pub struct Text<'a> {
    pub(crate) text: Cow<'a, str>,
    is_damaged: bool,
    /// The last place asked for. Going on from there keeps a file with many faults from being read once for each.
    mark: Cell<(usize, Place)>,
}

impl<'a> Text<'a> {
    /// A byte order mark is dropped, and line ends are left as they are.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, NotText> {
        let (text, is_damaged) = decode(bytes);
        // No format starts so, and its parser would name some other cause.
        if text.chars().take(4).any(|character| character == '\0') {
            return Err(NotText(Place::START));
        }
        Ok(Self { text, is_damaged, mark: Cell::new((0, Place::START)) })
    }

    /// Whether any of its bytes could not be decoded.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    /// Refuses a string that was read from it, if that holds bytes that could not be decoded.
    pub fn check(&self, used: &str) -> Result<(), NotText> {
        let damage = |text: &str| text.find(char::REPLACEMENT_CHARACTER);
        let Some(within) = self.is_damaged.then(|| damage(used)).flatten() else { return Ok(()) };
        // An escape in it keeps it from being found as it is.
        let offset = self.text.find(used).map(|start| start + within).or_else(|| damage(&self.text));
        Err(NotText(self.place(offset.unwrap_or(0))))
    }

    /// The place of the byte at `offset`.
    pub fn place(&self, offset: usize) -> Place {
        let offset = self.floor_char_boundary(offset);
        let (start, from) = Some(self.mark.get()).filter(|mark| mark.0 <= offset).unwrap_or((0, Place::START));
        self.mark.set((offset, from.after(self, start, offset)));
        self.mark.get().1
    }

    /// A parser's complaint about the byte at `offset`, unless the true cause is that it could not be decoded.
    #[cfg(any(feature = "json", feature = "xml"))]
    pub(crate) fn malformed(&self, offset: usize, message: &str) -> (Place, String) {
        let is_undecoded = self.is_damaged && self[self.floor_char_boundary(offset)..].starts_with('\u{fffd}');
        (self.place(offset), if is_undecoded { NOT_TEXT } else { message }.to_owned())
    }

    /// The name of the outermost element, if it starts as XML does.
    pub fn xml_root(&self) -> Option<&str> {
        let text = Some(self.trim_start()).filter(|text| text.starts_with('<'))?;
        let (_, tag) = tags(text).find(|(_, tag)| !tag.starts_with("<!"))?;
        tag[1..].split(|letter: char| letter.is_whitespace() || matches!(letter, '/' | '>')).next()
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// Also gives whether any bytes were replaced.
#[cfg(feature = "encodings")]
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    use encoding_rs::{Encoding, UTF_8};

    // A declaration that can be read as it is, and says UTF-16, is left from before the file was saved again.
    let encoding = declared_encoding(bytes).and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding);
    let (text, _, is_damaged) = encoding.decode(bytes);
    (text, is_damaged)
}

#[cfg(not(feature = "encodings"))]
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let text = String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    let is_damaged = matches!(text, Cow::Owned(_));
    (text, is_damaged)
}

#[cfg(feature = "encodings")]
fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let mut parts = declaration.split(|byte| b"\"'".contains(byte));
    parts.find(|part| part.trim_ascii_start().starts_with(b"encoding"))?;
    parts.next()
}

/// A first look at XML, which needs no parser and goes on past what one would refuse.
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
