//! What every kind of font fills in: glyphs, in lines.

use std::sync::Arc;

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::Sprite;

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
    pub(crate) lines: Vec<(f32, usize)>,
}

impl Layout {
    pub(crate) fn end_line(&mut self, width: f32) {
        self.lines.push((width, self.glyphs.len()));
    }
}
