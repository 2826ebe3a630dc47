//! From characters to glyphs: direction, script, joining, ligatures and kerning.

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use spriggan_engine_core::Vec2;
use unicode_bidi::ParagraphBidiInfo;

use super::sources::{Source, Sources};
use crate::{
    character::{Character, Glyph, Kind},
    font::Setting,
};

/// Nothing before this runs from right to left, or changes direction.
const FIRST_OF_HEBREW: char = '\u{590}';

/// Returns the paragraph's own level.
pub(super) fn set_levels(text: &str, paragraph: &mut [Character]) -> u8 {
    let Some((first, last)) = paragraph.first().zip(paragraph.last()) else { return 0 };
    let (start, text) = (first.bytes.start, &text[first.bytes.start..last.bytes.end]);
    if text.chars().all(|letter| letter < FIRST_OF_HEBREW) {
        return 0;
    }
    let bidi = ParagraphBidiInfo::new(text, None);
    for character in paragraph {
        let own =
            if character.kind == Kind::Tab { bidi.paragraph_level } else { bidi.levels[character.bytes.start - start] };
        character.level = own.number();
    }
    bidi.paragraph_level.number()
}

#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
}

impl Shaper {
    /// Shapes each stretch of one file and one script.
    pub(super) fn shape(
        &mut self,
        sources: &mut Sources,
        text: &str,
        run: &mut [Character],
        setting: Setting,
        glyphs: &mut Vec<Glyph>,
    ) {
        let (mut start, mut current) = (0, None::<(u32, Option<Script>)>);
        for at in 0..=run.len() {
            let next = run.get(at).map(|character| {
                // What shows nothing must not part the letters around it.
                let kept = current.filter(|_| !matches!(character.kind, Kind::Letter | Kind::Space));
                let letters = character.letters(text);
                kept.unwrap_or_else(|| (sources.choose(letters.clone(), setting.weight), script_of(letters)))
            });
            current = match (current, next) {
                (Some((source, script)), Some((other, own)))
                    if source == other && script.zip(own).is_none_or(|(script, own)| script == own) =>
                {
                    Some((source, script.or(own)))
                }
                (Some((source, script)), _) => {
                    let stretch = &mut run[std::mem::replace(&mut start, at)..at];
                    if self.fill(&mut sources[source], script, text, stretch) {
                        self.read(source, &sources[source], setting.size, stretch, glyphs);
                    }
                    next
                }
                (None, _) => next,
            };
        }
    }

    /// Leaves the glyphs of a stretch in the buffer, from left to right. Each one's cluster is its character's number there.
    fn fill(&mut self, source: &mut Source, script: Option<Script>, text: &str, stretch: &[Character]) -> bool {
        let buffer = &mut self.buffer;
        let (first, last) = (&stretch[0], &stretch[stretch.len() - 1]);
        let direction = if first.is_right_to_left() { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.reset();
        for (character, number) in stretch.iter().zip(0..) {
            character.letters(text).for_each(|letter| buffer.push(letter.into(), number));
        }
        // Letters join across a change of size or weight too.
        buffer.set_pre_context(&text[..first.bytes.start]);
        buffer.set_post_context(&text[last.bytes.end..]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        let known = source.plans.iter().position(|plan| (plan.direction(), plan.script()) == (direction, script));
        let plan = known.unwrap_or_else(|| {
            source.plans.push(ShapePlan::new(&source.font, direction, script, None, &[]));
            source.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&source.plans[plan]));
        harfrust::shape(&ShaperFont::new(&source.font), buffer, options).is_ok()
    }

    /// A cluster's glyphs go to its first character. The others share its width, so that a caret can stand between them.
    fn read(&self, number: u32, source: &Source, size: f32, stretch: &mut [Character], glyphs: &mut Vec<Glyph>) {
        let (scale, thickening) = (size / f32::from(source.font.units_per_em()), source.thickening * size);
        let (infos, mut positions) = (self.buffer.glyph_infos(), self.buffer.glyph_positions().iter());
        for cluster in infos.chunk_by(|a, b| a.cluster == b.cluster) {
            let (first, mut pen) = (glyphs.len(), 0.0);
            for (info, position) in cluster.iter().zip(positions.by_ref()) {
                let offset = Vec2::new(position.x_offset as f32, -(position.y_offset as f32)) * scale;
                glyphs.push(Glyph { id: info.glyph_id, source: number, offset: offset + Vec2::X * (pen + thickening) });
                pen += position.x_advance as f32 * scale;
            }
            if let Some(character) = stretch.get_mut(cluster[0].cluster as usize) {
                (character.glyphs, character.advance) =
                    (first..glyphs.len(), pen + 2.0 * thickening * f32::from(pen > 0.0));
            }
        }
        let is_shaped = |character: &Character| matches!(character.kind, Kind::Letter | Kind::Space);
        for cluster in stretch.chunk_by_mut(|_, next| next.glyphs.is_empty()) {
            let count = cluster.iter().filter(|character| is_shaped(character)).count().max(1) as f32;
            let (share, mut own) = (cluster[0].advance / count, std::mem::take(&mut cluster[0].glyphs));
            let before = if cluster[0].is_right_to_left() { share * (count - 1.0) } else { 0.0 };
            glyphs[own.clone()].iter_mut().for_each(|glyph| glyph.offset.x -= before);
            cluster[0].advance = 0.0;
            for (at, character) in cluster.iter_mut().filter(|character| is_shaped(character)).enumerate() {
                (character.advance, character.glyphs, character.is_joined) = (share, std::mem::take(&mut own), at > 0);
            }
        }
    }
}

/// Digits, spaces and marks have none, and go with their neighbours.
fn script_of(letters: impl Iterator<Item = char>) -> Option<Script> {
    let mut scripts = letters.map(|letter| harfrust::unicode::script(letter.into()));
    scripts.find(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
}
