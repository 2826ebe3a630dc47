//! Cuts text into what a reader takes for characters, and says what each is. Every kind of font goes by this.

use std::ops::Range;

use spriggan_engine_core::Vec2;
use unicode_linebreak::{BreakClass, break_property};

pub(crate) const SOFT_HYPHEN: char = '\u{ad}';
/// What stands for an icon in a label's text.
pub(crate) const OBJECT: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Anything that counts towards the width of its line.
    Letter,
    Icon,
    Space,
    Tab,
    Invisible,
    /// Invisible, unless a line breaks after it.
    SoftHyphen,
    LineEnd,
}

/// A letter with its marks, or an emoji with all that is joined to it.
#[derive(Clone, Debug)]
pub(crate) struct Character {
    pub(crate) bytes: Range<usize>,
    pub(crate) kind: Kind,
    /// Whether a line may start with it.
    pub(crate) may_start_line: bool,
    /// Whether it is drawn by the glyphs of the one before, as in a ligature.
    pub(crate) is_joined: bool,
    /// Odd if it runs from right to left.
    pub(crate) level: u8,
    pub(crate) style: usize,
    /// What is added before it, unless it starts a line.
    pub(crate) kerning: f32,
    pub(crate) advance: f32,
    pub(crate) glyphs: Range<usize>,
    /// Its left edge, from that of its line.
    pub(crate) x: f32,
}

impl Character {
    pub(crate) fn new(bytes: Range<usize>, kind: Kind) -> Self {
        Self {
            bytes,
            kind,
            may_start_line: false,
            is_joined: false,
            level: 0,
            style: 0,
            kerning: 0.0,
            advance: 0.0,
            glyphs: 0..0,
            x: 0.0,
        }
    }

    pub(crate) fn has_ink(&self) -> bool {
        matches!(self.kind, Kind::Letter | Kind::Icon)
    }

    /// Whether it may have anything to draw of its own.
    pub(crate) fn starts_cluster(&self) -> bool {
        !self.is_joined && self.kind != Kind::Invisible
    }

    pub(crate) fn is_right_to_left(&self) -> bool {
        self.level % 2 == 1
    }

    /// Its code points that a font is asked for.
    pub(crate) fn letters<'a>(&self, text: &'a str) -> impl Iterator<Item = char> + Clone + use<'a> {
        let is_shaped = matches!(self.kind, Kind::Letter | Kind::Space | Kind::Invisible);
        text[self.bytes.clone()].chars().filter(move |letter| is_shaped && !letter.is_control())
    }
}

/// One glyph of a character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    /// These two are for its font to make sense of.
    pub(crate) id: u32,
    pub(crate) source: u32,
    /// From where the character's left edge meets the baseline.
    pub(crate) offset: Vec2,
}

/// Adds the characters of `text`.
pub(crate) fn split(text: &str, characters: &mut Vec<Character>) {
    use BreakClass::*;

    let (first, mut previous, mut is_half_flag) = (characters.len(), Mandatory, false);
    for (at, letter) in text.char_indices() {
        let (class, end) = (break_property(letter.into()), at + letter.len_utf8());
        let last = characters[first..].last_mut();
        let follows_letter = last.as_ref().is_some_and(|last| last.kind == Kind::Letter);
        let continues = match (previous, class) {
            (CarriageReturn, LineFeed) => true,
            (_, CombiningMark | ZeroWidthJoiner | EmojiModifier) => follows_letter && !letter.is_control(),
            (RegionalIndicator, RegionalIndicator) => is_half_flag,
            (ZeroWidthJoiner, _) => follows_letter && is_pictograph(letter),
            (HangulLJamo | HangulVJamo | HangulLvSyllable | HangulLvtSyllable, HangulVJamo | HangulTJamo) => true,
            _ => false,
        };
        (previous, is_half_flag) = (class, class == RegionalIndicator && !continues);
        let kind = match class {
            Mandatory | CarriageReturn | LineFeed | NextLine => Kind::LineEnd,
            _ if letter == '\t' => Kind::Tab,
            _ if letter == SOFT_HYPHEN => Kind::SoftHyphen,
            _ if letter.is_control() || is_ignorable(letter) => Kind::Invisible,
            _ if letter.is_whitespace() && class != NonBreakingGlue => Kind::Space,
            _ => Kind::Letter,
        };
        match last.filter(|_| continues) {
            Some(last) => last.bytes.end = end,
            None => characters.push(Character::new(at..end, kind)),
        }
    }
}

/// Marks where Unicode lets a line start.
pub(crate) fn find_breaks(text: &str, characters: &mut [Character]) {
    let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
    for character in characters {
        while let Some(at) = breaks.next_if(|&at| at <= character.bytes.start) {
            character.may_start_line = at == character.bytes.start;
        }
    }
}

/// Unicode's `Default_Ignorable_Code_Point`.
pub(crate) fn is_ignorable(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
            | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

/// The blocks that hold whatever a joiner can add to an emoji.
fn is_pictograph(letter: char) -> bool {
    matches!(u32::from(letter), 0x2190..=0x2bff | 0x1f000..=0x1faff)
}
