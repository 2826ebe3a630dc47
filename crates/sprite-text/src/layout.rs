//! What every kind of font shares: lines, aligned in a box.

use std::sync::Arc;

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{Align, Label, TextError};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) frame: FrameId,
    /// Its top left, from that of its line.
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) wants_glyphs: bool,
    pub(crate) glyphs: Vec<Glyph>,
    /// While one of these is held, its glyph stays in the font's cache.
    pub(crate) leases: Vec<Arc<()>>,
    pub(crate) sprites: Vec<Sprite>,
    /// The box that its lines are in.
    pub(crate) bounds: Rect,
    /// Each one's width, and where its glyphs end.
    lines: Vec<(f32, usize)>,
}

impl Layout {
    pub(crate) fn end_line(&mut self, width: f32) {
        self.lines.push((width, self.glyphs.len()));
    }

    /// Sets `text` as `label` says, and returns its size.
    pub(crate) fn set(&mut self, label: &Label, text: &str, wants_glyphs: bool) -> Result<Vec2, TextError> {
        let &Label { ref font, size, color, wrap, align, line_spacing, pivot, .. } = label;
        let is_finite = pivot.is_finite() && line_spacing.is_finite() && wrap.is_none_or(f32::is_finite);
        SpriteError::check_finite(is_finite, "label's pivot, line spacing or wrap width")?;
        if !(1.0..=Label::MAX_SIZE).contains(&size) {
            return Err(SpriteError::OutOfRange("label's size").into());
        }
        self.wants_glyphs = wants_glyphs;
        self.glyphs.clear();
        self.leases.clear();
        self.sprites.clear();
        self.lines.clear();
        font.0.lay_out(text, size, wrap, self)?;

        let (line_height, widest) =
            (font.0.line_height(size), self.lines.iter().map(|line| line.0).fold(0.0, f32::max));
        let height = line_height * (1.0 + line_spacing * self.lines.len().saturating_sub(1) as f32);
        let frame = Vec2::new(wrap.unwrap_or(widest), height);
        let share = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        // A letter can be wider than the wrap.
        self.bounds = Rect::new((0.5 - frame * pivot).floor(), frame.max(Vec2::new(widest, 0.0)));
        let mut start = 0;
        for (number, &(width, end)) in self.lines.iter().enumerate() {
            let in_box = Vec2::new((frame.x - width) * share, number as f32 * line_height * line_spacing);
            let corner = (in_box - frame * pivot + 0.5).floor();
            let sprite = |glyph: &Glyph| Sprite::new(glyph.frame).at(corner + glyph.position).size(glyph.size);
            let glyphs = &self.glyphs[std::mem::replace(&mut start, end)..end];
            self.sprites.extend(glyphs.iter().map(|glyph| sprite(glyph).pivot(Vec2::ZERO).tint(color)));
        }
        Ok(Vec2::new(widest, height))
    }
}
