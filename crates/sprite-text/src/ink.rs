//! What a glyph is on the screen. `glyph.wgsl` draws it.

use std::sync::Arc;

use spriggan_engine_core::{Color, Vec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::FrameId;

/// In a label's pixels, and beyond any glyph.
pub(crate) const FAR: f32 = 1e9;

/// Where a glyph's edges come from.
#[derive(Clone, Debug, Default)]
pub(crate) enum Shape {
    /// Its frame, as any sprite shows one.
    #[default]
    Picture,
    /// Its frame, whose texels stay sharp squares.
    Pixels,
    /// Its frame, which may be far larger than it is drawn.
    Reduced,
    /// Its frame, which holds distances over a range of so many texels.
    Field(f32),
    /// Its quad.
    Rectangle,
    /// An outline, and where the box of that is in its quad. Its frame is a picture of it.
    #[cfg(feature = "truetype")]
    Curves(Arc<crate::curves::Curves>, Rect),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ink {
    pub(crate) shape: Shape,
    /// Whether it is moved onto whole pixels wherever its label's are the screen's.
    pub(crate) is_hinted: bool,
    /// Whether it loses its own colours.
    pub(crate) is_flat: bool,
    /// For an outline or a glow, the alpha of the letter over it, as a multiple of its own.
    pub(crate) hollow: Option<f32>,
    /// How far its edges are moved out, and over what distance they then fade.
    pub(crate) spread: f32,
    pub(crate) blur: f32,
    /// From and to what x of its quad it is shown, if it is one character's share of a ligature.
    pub(crate) share: Option<[f32; 2]>,
}

impl Ink {
    /// Whether it needs no more than any sprite.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.shape, Shape::Picture) && !self.is_flat && self.share.is_none()
    }

    pub(crate) fn reach(&self) -> f32 {
        self.spread + self.blur
    }
}

/// One sprite of a label, in the label's own space.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) frame: FrameId,
    pub(crate) corner: Vec2,
    pub(crate) size: Vec2,
    /// A font gives one only for a glyph that has colours of its own.
    pub(crate) color: Option<Color>,
    pub(crate) ink: Ink,
    /// The furthest that its ink can reach.
    pub(crate) most_reach: f32,
}

impl Picture {
    pub(crate) fn new(frame: FrameId, corner: Vec2, size: Vec2, shape: Shape) -> Self {
        Self { frame, corner, size, color: None, ink: Ink { shape, ..Ink::default() }, most_reach: f32::INFINITY }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pictures {
    pub(crate) list: Vec<Picture>,
    /// While one of these is held, its glyph stays in its font's cache.
    pub(crate) leases: Vec<Arc<()>>,
}
