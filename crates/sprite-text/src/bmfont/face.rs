use std::collections::{BTreeMap, HashMap};

use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::{FrameId, Lease};

use crate::{
    TextError,
    font::{Face, Glyph, Layout},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Character {
    pub(super) frame: FrameId,
    pub(super) offset: Vec2,
    pub(super) size: Vec2,
    pub(super) advance: f32,
}

#[derive(Debug, Default)]
pub(super) struct BitmapFace {
    pub(super) size: f32,
    pub(super) line_height: f32,
    pub(super) kerning: HashMap<(char, char), f32>,
    pub(super) warnings: Vec<String>,
    pub(super) characters: BTreeMap<char, Character>,
    pub(super) stand_in: Option<Character>,
    /// Keeps its glyphs in their atlas.
    pub(super) lease: Option<Lease>,
}

impl BitmapFace {
    fn character(&self, letter: char) -> Option<Character> {
        let own = |letter| self.characters.get(&letter).copied();
        let blank = |advance| Character { frame: FrameId::EMPTY, offset: Vec2::ZERO, size: Vec2::ZERO, advance };
        let space = || own(' ').map_or(self.size / 4.0, |space| space.advance);
        own(letter).or_else(|| match letter {
            '\t' => Some(blank(4.0 * space())),
            _ if letter.is_control() => None,
            _ if letter.is_whitespace() => Some(blank(space())),
            _ => self.stand_in.or_else(|| own(char::REPLACEMENT_CHARACTER)).or_else(|| own('?')),
        })
    }

    /// Each letter with its place in the text, and where the pen is when it is drawn.
    fn set<'a>(&'a self, line: &'a str) -> impl Iterator<Item = (usize, char, Character, f32)> + 'a {
        let (mut pen, mut last) = (0.0, None);
        line.char_indices().filter_map(move |(at, letter)| {
            let character = self.character(letter)?;
            let x = pen + last.replace(letter).and_then(|last| self.kerning.get(&(last, letter))).unwrap_or(&0.0);
            pen = x + character.advance;
            Some((at, letter, character, x))
        })
    }

    /// How much of a paragraph goes on its first line. Spaces may hang past the edge.
    fn line_length(&self, paragraph: &str, width: f32) -> usize {
        let (mut last_break, mut has_ink) = (None, false);
        for (at, letter, character, x) in self.set(paragraph) {
            if !is_space(letter) && std::mem::replace(&mut has_ink, true) && x + character.advance > width {
                return last_break.unwrap_or(at);
            }
            if has_ink && (is_space(letter) || letter == '-') {
                last_break = Some(at + letter.len_utf8());
            }
        }
        paragraph.len()
    }
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() && letter != '\u{a0}'
}

impl Face for BitmapFace {
    fn size(&self) -> f32 {
        self.size
    }

    fn line_height(&self, size: f32) -> f32 {
        self.line_height * size / self.size
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn lay_out(&self, text: &str, size: f32, wrap: Option<f32>, layout: &mut Layout) -> Result<(), TextError> {
        let scale = size / self.size;
        for mut paragraph in text.split('\n') {
            loop {
                let length = wrap.map_or(paragraph.len(), |width| self.line_length(paragraph, width / scale));
                let (line, rest) = paragraph.split_at(length);
                let mut width = 0.0;
                for (_, _, Character { frame, offset, size, advance }, x) in self.set(line.trim_end_matches(is_space)) {
                    width = x + advance;
                    if layout.wants_glyphs && size != Vec2::ZERO {
                        layout.glyphs.push(Glyph {
                            frame,
                            position: (offset + Vec2::X * x) * scale,
                            size: size * scale,
                        });
                    }
                }
                layout.end_line(width * scale);
                paragraph = rest;
                if rest.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }
}
