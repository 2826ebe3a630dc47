use spriggan_engine_core::{Color, Vec2};

use crate::{Font, TextError, layout::Layout};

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
        Layout::default().set(self, &self.text, false)
    }
}
