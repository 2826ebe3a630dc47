use std::{fmt, sync::Arc};

use spriggan_engine_core::{Resource, Vec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::Sprite;

use crate::TextError;

/// One kind of font.
pub(crate) trait Face: Resource {
    fn size(&self) -> f32;

    fn line_height(&self, size: f32) -> f32;

    fn warnings(&self) -> &[String] {
        &[]
    }

    /// Adds the lines of `text`, each from its own top left. Unless the layout `wants_glyphs`, only their widths.
    fn lay_out(&self, text: &str, size: f32, wrap: Option<f32>, layout: &mut Layout) -> Result<(), TextError>;
}

/// Glyphs in an atlas, and how to set them. Clones are cheap and are the same font. With the feature `streaming`, its
/// glyphs leave the atlas with the last clone, of which each label has one.
#[derive(Clone)]
pub struct Font(pub(crate) Arc<dyn Face>);

impl Font {
    /// The size in pixels that labels have unless they say otherwise.
    pub fn size(&self) -> f32 {
        self.0.size()
    }

    /// From one line to the next, at that size.
    pub fn line_height(&self) -> f32 {
        self.0.line_height(self.size())
    }

    /// What its reader had to guess, as sentences.
    pub fn warnings(&self) -> &[String] {
        self.0.warnings()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} px)", self.size())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) frame: FrameId,
    /// Its top left, from that of its line.
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
}

/// What every kind of font fills in: glyphs, in lines.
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
    pub(crate) lines: Vec<(f32, usize)>,
}

impl Layout {
    pub(crate) fn end_line(&mut self, width: f32) {
        self.lines.push((width, self.glyphs.len()));
    }
}
