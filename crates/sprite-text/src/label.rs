use spriggan_engine_core::{Color, Vec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{
    Font, TextError,
    font::{Glyph, Layout},
};

/// Which side of a label its lines keep to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// The left.
    #[default]
    Left,
    /// Neither.
    Center,
    /// The right.
    Right,
}

/// Some text, and how it is set. Its box is as wide as its wrap width, or without one as its longest line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "a label appears only once it is spawned"]
pub struct Label {
    /// What it says. A line feed starts a new line.
    pub text: String,
    /// Its font, whose atlas must be its layer's.
    pub font: Font,
    /// Its size in pixels, from 1 to [`MAX_SIZE`](Self::MAX_SIZE). A bitmap font is scaled to it.
    pub size: f32,
    /// What its glyphs are multiplied by, before its own tint.
    pub color: Color,
    /// The width that its lines are broken to: between words, or inside one that is longer than that.
    pub wrap: Option<f32>,
    /// Which side of its box they keep to.
    pub align: Align,
    /// What the font's line height is multiplied by.
    pub line_spacing: f32,
    /// The point that is at its position, in fractions of its box. The default is the top left. Lines are placed to
    /// the nearest whole pixel, so that they stay sharp.
    pub pivot: Vec2,
}

impl Label {
    /// The largest size.
    pub const MAX_SIZE: f32 = 4096.0;

    /// White text at the font's own size.
    pub fn new(font: &Font, text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            font: font.clone(),
            size: font.size(),
            color: Color::WHITE,
            wrap: None,
            align: Align::Left,
            line_spacing: 1.0,
            pivot: Vec2::ZERO,
        }
    }

    /// Sets [`size`](field@Self::size).
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets [`color`](field@Self::color).
    pub fn color(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Sets [`wrap`](field@Self::wrap).
    pub fn wrap(self, width: impl Into<Option<f32>>) -> Self {
        Self { wrap: width.into(), ..self }
    }

    /// Sets [`align`](field@Self::align).
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets [`line_spacing`](field@Self::line_spacing).
    pub fn line_spacing(self, line_spacing: f32) -> Self {
        Self { line_spacing, ..self }
    }

    /// Sets [`pivot`](field@Self::pivot).
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// The width of its longest line, and the height of them all. It draws no glyph.
    pub fn measure(&self) -> Result<Vec2, TextError> {
        self.lay_out(&self.text, &mut Layout::default(), false)
    }

    /// Lays out `text` in place of its own, and returns the size of that.
    pub(crate) fn lay_out(&self, text: &str, layout: &mut Layout, wants_glyphs: bool) -> Result<Vec2, TextError> {
        let &Self { ref font, size, color, wrap, align, line_spacing, pivot, .. } = self;
        let is_finite = pivot.is_finite() && line_spacing.is_finite() && wrap.is_none_or(f32::is_finite);
        SpriteError::check_finite(is_finite, "label's pivot, line spacing or wrap width")?;
        if !(1.0..=Self::MAX_SIZE).contains(&size) {
            return Err(SpriteError::OutOfRange("label's size").into());
        }
        layout.wants_glyphs = wants_glyphs;
        layout.glyphs.clear();
        layout.leases.clear();
        layout.sprites.clear();
        layout.lines.clear();
        font.0.lay_out(text, size, wrap, layout)?;

        let (line_height, widest) =
            (font.0.line_height(size), layout.lines.iter().map(|line| line.0).fold(0.0, f32::max));
        let height = line_height * (1.0 + line_spacing * layout.lines.len().saturating_sub(1) as f32);
        let frame = Vec2::new(wrap.unwrap_or(widest), height);
        let share = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        // A letter can be wider than the wrap.
        layout.bounds = Rect::new((0.5 - frame * pivot).floor(), frame.max(Vec2::new(widest, 0.0)));
        let mut start = 0;
        for (number, &(width, end)) in layout.lines.iter().enumerate() {
            let in_box = Vec2::new((frame.x - width) * share, number as f32 * line_height * line_spacing);
            let corner = (in_box - frame * pivot + 0.5).floor();
            let sprite = |glyph: &Glyph| Sprite::new(glyph.frame).at(corner + glyph.position).size(glyph.size);
            let glyphs = &layout.glyphs[std::mem::replace(&mut start, end)..end];
            layout.sprites.extend(glyphs.iter().map(|glyph| sprite(glyph).pivot(Vec2::ZERO).tint(color)));
        }
        Ok(Vec2::new(widest, height))
    }
}
