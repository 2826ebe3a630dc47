//! Outline fonts, shaped by `cosmic-text` and drawn into the atlas as they are needed.

mod cache;

use std::sync::Arc;

use cosmic_text::{Align, Attrs, AttrsOwned, Buffer, Family, FontSystem, Metrics, Shaping, fontdb};
use spriggan_engine_core::{Lock, Vec2};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::SpriteError;

use self::cache::GlyphCache;
use crate::{
    Font, Label, TextError,
    font::{Face, Glyph, Layout},
};

/// How an outline font is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrueTypeOptions {
    /// The size in pixels that labels have unless they say otherwise. The default is 16.
    pub size: f32,
    /// The most that its glyphs may take of the atlas, at four bytes a pixel. Those that no label shows make way for new
    /// ones, the longest unused first. The default is 2 MiB, which is half of a page.
    pub cache_bytes: usize,
}

impl TrueTypeOptions {
    /// Sets [`size`](field@Self::size).
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets [`cache_bytes`](field@Self::cache_bytes).
    #[must_use]
    pub fn cache_bytes(self, cache_bytes: usize) -> Self {
        Self { cache_bytes, ..self }
    }
}

impl Default for TrueTypeOptions {
    fn default() -> Self {
        Self { size: 16.0, cache_bytes: 2 << 20 }
    }
}

/// # TrueType and OpenType
impl Font {
    /// A font from the bytes of one or more files. The first is used wherever it has the character, and the others
    /// stand in where it does not. The system's own fonts are never looked at, so text is the same everywhere.
    pub fn truetype(
        atlas: &Atlas,
        files: impl IntoIterator<Item = impl AsRef<[u8]> + Send + Sync + 'static>,
        options: TrueTypeOptions,
    ) -> Result<Self, TextError> {
        if !(1.0..=Label::MAX_SIZE).contains(&options.size) {
            return Err(SpriteError::OutOfRange("font's size").into());
        }
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), fontdb::Database::new());
        let mut first = None;
        for (number, file) in (1..).zip(files) {
            let ids = system.db_mut().load_font_source(fontdb::Source::Binary(Arc::new(file)));
            let face = ids.first().and_then(|&id| system.db().face(id)).cloned();
            let font = face.and_then(|face| Some((system.get_font(face.id, face.weight)?, face)));
            first.get_or_insert(
                font.ok_or_else(|| TextError::BadFont(format!("file {number} is no TrueType or OpenType font")))?,
            );
        }
        let (font, face) = first.ok_or(TextError::BadFont("no font file was given".into()))?;
        let family = face.families.first().map_or(Family::SansSerif, |(name, _)| Family::Name(name));
        let attrs =
            AttrsOwned::new(&Attrs::new().family(family).weight(face.weight).style(face.style).stretch(face.stretch));
        let metrics = font.metrics();
        let em = f32::from(metrics.units_per_em.max(1));
        let shaper = (system, Buffer::new_empty(Metrics::new(1.0, 1.0)), GlyphCache::new(atlas, options.cache_bytes));
        Ok(Self(Arc::new(OutlineFace {
            size: options.size,
            ascent: (metrics.ascent + metrics.leading / 2.0) / em,
            line_height: (metrics.ascent - metrics.descent + metrics.leading) / em,
            attrs,
            shaper: Lock::new(shaper),
        })))
    }
}

struct OutlineFace {
    size: f32,
    /// These two are in ems.
    ascent: f32,
    line_height: f32,
    attrs: AttrsOwned,
    shaper: Lock<(FontSystem, Buffer, GlyphCache)>,
}

impl Face for OutlineFace {
    fn size(&self) -> f32 {
        self.size
    }

    fn line_height(&self, size: f32) -> f32 {
        (self.line_height * size).round()
    }

    fn lay_out(&self, text: &str, size: f32, wrap: Option<f32>, layout: &mut Layout) -> Result<(), TextError> {
        let (system, buffer, cache) = &mut *self.shaper.lock();
        buffer.set_metrics_and_size(Metrics::new(size, size), wrap, None);
        let baseline = (self.ascent * size).round();
        // The shaper panics on a line that holds two of what Unicode counts as paragraphs.
        for paragraph in text
            .split(['\n', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'])
            .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        {
            buffer.set_text(paragraph.trim_end(), &self.attrs.as_attrs(), Shaping::Advanced, Some(Align::Left));
            buffer.shape_until_scroll(system, false);
            for line in buffer.layout_runs() {
                let left = line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
                for glyph in if layout.wants_glyphs { line.glyphs } else { &[] } {
                    let placed = glyph.physical((-left, 0.0), 1.0);
                    if let Some((drawn, lease)) = cache.get(system, placed.cache_key)? {
                        let pen = Vec2::new(placed.x as f32, placed.y as f32 + baseline);
                        layout.glyphs.push(Glyph { position: pen + drawn.position, ..drawn });
                        layout.leases.push(lease);
                    }
                }
                layout.end_line(line.line_w);
            }
        }
        Ok(())
    }
}
