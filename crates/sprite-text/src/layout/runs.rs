//! Gives characters their styles, and has their fonts shape them.

use std::ops::Range;

use spriggan_engine_core::{Color, Vec2};
use spriggan_sprite_atlas::{AtlasError, FrameId};

use crate::{
    Label, Motion,
    character::{self, Character, Glyph, Kind, OBJECT},
    font::{Face, Metrics, Setting},
};

const SPACES_IN_TAB: f32 = 4.0;

/// All that the spans over a character come to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolved {
    /// The span that has its font, unless the label does.
    font_span: Option<usize>,
    pub(crate) setting: Setting,
    pub(crate) metrics: Metrics,
    pub(crate) color: Color,
    pub(crate) underline: bool,
    pub(crate) motion: Option<Motion>,
    pub(crate) icon: Option<FrameId>,
}

impl Resolved {
    pub(crate) fn face<'a>(&self, label: &'a Label) -> &'a dyn Face {
        &*self.font_span.and_then(|span| label.spans[span].style.font.as_ref()).unwrap_or(&label.font).0
    }

    fn under(self, label: &Label, span: usize) -> Self {
        let style = &label.spans[span].style;
        let mut next = Self {
            font_span: style.font.as_ref().map(|_| span).or(self.font_span),
            setting: Setting {
                size: style.size.unwrap_or(self.setting.size),
                weight: style.weight.or(self.setting.weight),
            },
            color: style.color.unwrap_or(self.color),
            underline: style.underline.unwrap_or(self.underline),
            motion: style.motion.or(self.motion),
            icon: style.icon.or(self.icon),
            ..self
        };
        next.metrics = next.face(label).metrics(next.setting.size);
        next
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shaped {
    pub(crate) characters: Vec<Character>,
    pub(crate) glyphs: Vec<Glyph>,
    /// The first is the label's own.
    pub(crate) styles: Vec<Resolved>,
}

impl Shaped {
    /// Finds a label's characters and their styles.
    pub(super) fn split(&mut self, label: &Label) -> Result<(), AtlasError> {
        let Self { characters, glyphs, styles } = self;
        characters.clear();
        glyphs.clear();
        styles.clear();
        character::split(&label.text, characters);
        if label.wrap.is_some() {
            character::find_breaks(&label.text, characters);
        }
        styles.push(Resolved {
            font_span: None,
            setting: Setting { size: label.size, weight: None },
            metrics: label.font.0.metrics(label.size),
            color: label.color,
            underline: false,
            motion: None,
            icon: None,
        });
        for (number, span) in label.spans.iter().enumerate() {
            if span.is_whole() && styles.len() == 1 {
                styles[0] = styles[0].under(label, number);
                continue;
            }
            let first = characters.partition_point(|character| character.bytes.start < span.range.start);
            let mut under = None;
            for character in characters[first..].iter_mut().take_while(|next| next.bytes.start < span.range.end) {
                if under.replace(character.style) != Some(character.style) {
                    styles.push(styles[character.style].under(label, number));
                }
                character.style = styles.len() - 1;
            }
        }
        for character in characters.iter_mut().filter(|_| !label.spans.is_empty()) {
            let style = &styles[character.style];
            if let Some(icon) = style.icon.filter(|_| label.text[character.bytes.clone()].starts_with(OBJECT)) {
                let size = label.font.0.atlas().frame(icon)?.source_size.as_vec2().max(Vec2::ONE);
                (character.kind, character.advance) = (Kind::Icon, style.setting.size * size.x / size.y);
            }
        }
        Ok(())
    }

    /// Shapes a paragraph, and returns its level. Only a change of font, size, weight or direction ends a run, so a colour
    /// parts no ligature and loses no kerning.
    pub(super) fn shape(&mut self, label: &Label, paragraph: Range<usize>) -> u8 {
        let (Self { characters, glyphs, styles }, text) = (self, &label.text);
        let paragraph = &mut characters[paragraph];
        let mut level = styles[0].face(label).set_levels(text, paragraph);
        for at in 0..if label.spans.is_empty() { 0 } else { paragraph.len() } {
            level = level.or_else(|| styles[paragraph[at].style].face(label).set_levels(text, paragraph));
        }
        let is_own_run = |character: &Character| matches!(character.kind, Kind::Icon | Kind::Tab);
        let are_one_run = |a: &Character, b: &Character| {
            let (first, second) = (&styles[a.style], &styles[b.style]);
            let are_alike =
                || first.setting == second.setting && std::ptr::addr_eq(first.face(label), second.face(label));
            a.level == b.level && !is_own_run(a) && !is_own_run(b) && (a.style == b.style || are_alike())
        };
        for run in paragraph.chunk_by_mut(are_one_run).filter(|run| !is_own_run(&run[0])) {
            let style = &styles[run[0].style];
            style.face(label).shape(text, run, style.setting, glyphs);
        }
        for character in paragraph {
            let (stand_in, kind, times) = match character.kind {
                Kind::Tab => (" ", Kind::Space, SPACES_IN_TAB),
                Kind::SoftHyphen => ("-", Kind::Letter, 1.0),
                _ => continue,
            };
            let (style, mut alone) = (&styles[character.style], [Character::new(0..1, kind)]);
            style.face(label).shape(stand_in, &mut alone, style.setting, glyphs);
            (character.advance, character.glyphs) = (alone[0].advance * times, alone[0].glyphs.clone());
        }
        level.unwrap_or(0)
    }

    /// Adds its characters after the text's, and returns where they are.
    pub(super) fn add_ellipsis(&mut self, label: &Label, style: usize, level: u8) -> Range<usize> {
        let (first, face) = (self.characters.len(), self.styles[style].face(label));
        let text = if face.has('…') { "…" } else { "..." };
        character::split(text, &mut self.characters);
        let added = &mut self.characters[first..];
        added.iter_mut().for_each(|character| (character.style, character.level) = (style, level));
        face.shape(text, added, self.styles[style].setting, &mut self.glyphs);
        first..self.characters.len()
    }

    /// The baseline and the height of a line of these characters. It is never less than the label's own font needs.
    pub(super) fn extent(&self, line: Range<usize>) -> (f32, f32) {
        let Metrics { mut baseline, line_height: mut height, .. } = self.styles[0].metrics;
        for character in self.characters[line].iter().filter(|character| character.style != 0) {
            let own = self.styles[character.style].metrics;
            let below = (height - baseline).max(own.line_height - own.baseline);
            baseline = baseline.max(own.baseline);
            height = baseline + below;
        }
        (baseline, height)
    }
}
