//! Fonts whose glyphs are fixed pictures, one for each code point.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::{Atlas, FrameId, Lease};

use crate::{
    TextError,
    character::{Character, Glyph, is_ignorable},
    font::{Face, Metrics, Setting},
    ink::{Picture, Pictures, Shape},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct BitmapGlyph {
    pub(crate) frame: FrameId,
    /// Its top left, from the pen at the top of the line.
    pub(crate) offset: Vec2,
    pub(crate) size: Vec2,
    pub(crate) advance: f32,
}

/// All that a font says of its glyphs, in their own pixels.
#[derive(Debug, Default)]
pub(crate) struct BitmapFont {
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    pub(crate) baseline: f32,
    pub(crate) shape: Shape,
    pub(crate) kerning: HashMap<(char, char), f32, RandomState>,
    pub(crate) warnings: Vec<String>,
    glyphs: Vec<BitmapGlyph>,
    /// By code point, for the first few.
    common_ids: Vec<Option<u32>>,
    ids: HashMap<char, u32, RandomState>,
    stand_in: Option<u32>,
}

impl BitmapFont {
    /// One with no letter stands in for those that are missing.
    pub(crate) fn add(&mut self, letter: Option<char>, glyph: BitmapGlyph) {
        let id = self.glyphs.len() as u32;
        self.glyphs.push(glyph);
        match letter {
            Some(letter @ ..='\u{ff}') => {
                self.common_ids.resize(0x100, None);
                self.common_ids[letter as usize] = Some(id);
            }
            Some(letter) => _ = self.ids.insert(letter, id),
            None => self.stand_in = Some(id),
        }
    }

    #[inline]
    fn id(&self, letter: char) -> Option<u32> {
        self.common_ids.get(letter as usize).copied().unwrap_or_else(|| self.ids.get(&letter).copied())
    }

    /// A letter's glyph, if it shows anything, and its advance.
    fn find(&self, letter: char, is_mark: bool) -> (Option<u32>, f32) {
        let own = |letter| self.id(letter);
        let id = own(letter).or_else(|| match letter {
            _ if letter.is_whitespace() => own(' '),
            _ if is_mark => None,
            _ => self.stand_in.or_else(|| own(char::REPLACEMENT_CHARACTER)).or_else(|| own('?')),
        });
        let blank = if letter.is_whitespace() { self.size / 4.0 } else { 0.0 };
        let glyph = id.map(|id| &self.glyphs[id as usize]);
        (id.filter(|_| glyph.is_some_and(|glyph| glyph.size != Vec2::ZERO)), glyph.map_or(blank, |glyph| glyph.advance))
    }

    /// How much wider a bold letter is. A picture is struck twice, a whole pixel apart.
    fn boldness(&self, setting: Setting) -> f32 {
        match self.shape {
            _ if setting.weight.is_none_or(|weight| weight < 600) => 0.0,
            Shape::Field(_) => self.size / 24.0,
            _ => (self.size / 24.0).round().max(1.0),
        }
    }
}

#[derive(Debug)]
pub(crate) struct BitmapFace {
    pub(crate) font: BitmapFont,
    /// The size that labels start with.
    pub(crate) size: f32,
    /// Keeps its glyphs in their atlas.
    pub(crate) lease: Lease,
}

impl Face for BitmapFace {
    fn atlas(&self) -> &Atlas {
        self.lease.atlas()
    }

    fn size(&self) -> f32 {
        self.size
    }

    fn metrics(&self, size: f32) -> Metrics {
        let font = &self.font;
        let [baseline, line_height, thickness] = [font.baseline, font.line_height, (font.size / 16.0).round().max(1.0)]
            .map(|length| length * size / font.size);
        Metrics { baseline, line_height, underline_offset: thickness, underline_thickness: thickness }
    }

    fn has(&self, letter: char) -> bool {
        self.font.id(letter).is_some()
    }

    fn warnings(&self) -> &[String] {
        &self.font.warnings
    }

    fn shape(&self, text: &str, run: &mut [Character], setting: Setting, glyphs: &mut Vec<Glyph>) {
        let (font, mut last) = (&self.font, None);
        let (scale, boldness) = (setting.size / font.size, font.boldness(setting));
        for character in run {
            let (first, mut pen) = (glyphs.len(), 0.0);
            for (number, letter) in character.letters(text).filter(|&letter| !is_ignorable(letter)).enumerate() {
                let (id, advance) = font.find(letter, number > 0);
                let kerning = last.replace(letter).and_then(|last| font.kerning.get(&(last, letter))).unwrap_or(&0.0);
                match number {
                    0 => character.kerning = kerning * scale,
                    _ => pen += kerning,
                }
                glyphs.extend(id.map(|id| Glyph { id, source: 0, offset: Vec2::X * pen * scale }));
                pen += advance + if number == 0 { boldness } else { 0.0 };
            }
            (character.advance, character.glyphs) = (pen * scale, first..glyphs.len());
        }
    }

    fn draw(&self, glyph: Glyph, pen: Vec2, setting: Setting, pictures: &mut Pictures) -> Result<(), TextError> {
        let (font, scale) = (&self.font, setting.size / self.font.size);
        let (BitmapGlyph { frame, offset, size, .. }, boldness) =
            (font.glyphs[glyph.id as usize], font.boldness(setting));
        let corner = pen + (offset - Vec2::Y * font.baseline) * scale;
        let mut picture = Picture::new(frame, corner, size * scale, font.shape.clone());
        if let Shape::Field(range) = font.shape {
            // The last half texel is where the edge of an outline fades.
            picture.most_reach = (range / 2.0 - 0.5).max(0.0) * scale;
            picture.ink.spread = (boldness / 2.0 * scale).min(picture.most_reach);
            picture.corner.x += picture.ink.spread;
        } else if boldness > 0.0 {
            pictures.list.push(Picture { corner: corner + Vec2::X * boldness * scale, ..picture.clone() });
        }
        pictures.list.push(picture);
        Ok(())
    }

    fn underline_shape(&self) -> Shape {
        if matches!(self.font.shape, Shape::Picture) { Shape::Picture } else { Shape::Rectangle }
    }
}
