//! What a font's file holds for one glyph: an outline, layers of outlines in colours, or a picture.

use std::sync::Arc;

use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    bitmap::{BitmapData, Origin},
    color::{Brush, ColorPainter, CompositeMode, Transform},
    instance::Size,
    metrics::BoundingBox,
    outline::{DrawSettings, HintingInstance, HintingOptions, OutlinePen, SmoothMode, Target},
};
use spriggan_engine_core::{Color, Image, ImageError, Vec2, glam::Affine2};
use spriggan_sprite_2d::Rect;
use zeno::Command;

use super::sources::Source;
use crate::curves::Curves;

/// The longest side of a glyph's picture.
pub(super) const MOST_PIXELS: u32 = 1000;
const MOST_LAYERS: usize = 1024;

/// Lengths are in ems from the glyph's origin, with y down.
pub(super) enum Artwork {
    Layers(Vec<OutlineLayer>),
    Picture(Image, Rect),
}

pub(super) struct OutlineLayer {
    pub(super) path: Vec<Command>,
    pub(super) curves: Arc<Curves>,
    /// Unless it takes the text's.
    pub(super) color: Option<Color>,
}

impl Artwork {
    /// A glyph that cannot be read is blank.
    pub(super) fn of(source: &Source, glyph: u32) -> Self {
        let (Ok(font), glyph) = (FontRef::from_index((*source.bytes).as_ref(), 0), GlyphId::new(glyph)) else {
            return Self::Layers(Vec::new());
        };
        let em = f32::from(source.font.units_per_em());
        let mut painter = LayerPainter {
            font: &font,
            source,
            transforms: vec![Affine2::from_scale(Vec2::new(1.0, -1.0) / em)],
            clips: Vec::new(),
            modes: Vec::new(),
            layers: Vec::new(),
        };
        if let Some(colored) = font.color_glyphs().get(glyph) {
            let _ = colored.paint(&source.location, &mut painter);
        } else if let Some(picture) = picture(&font, glyph, em) {
            return picture;
        } else {
            painter.add(glyph, painter.transform(), None);
        }
        Self::Layers(painter.layers)
    }

    /// Whether it is an ordinary letter, which may have hints.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self, Self::Layers(layers) if matches!(layers[..], [OutlineLayer { color: None, .. }]))
    }
}

/// The outline of a glyph in pixels, with its level edges fitted to them.
pub(super) fn hinted_path(source: &mut Source, glyph: u32, size: f32) -> Option<Vec<Command>> {
    let (outlines, size) = (FontRef::from_index((*source.bytes).as_ref(), 0).ok()?.outline_glyphs(), Size::new(size));
    if source.hinter.as_ref().is_none_or(|hinter| hinter.size() != size) {
        let target = Target::Smooth { mode: SmoothMode::Lcd, symmetric_rendering: true, preserve_linear_metrics: true };
        source.hinter = HintingInstance::new(&outlines, size, &source.location, HintingOptions::from(target)).ok();
    }
    let mut pen = Pen { path: Vec::new(), transform: Affine2::from_scale(Vec2::new(1.0, -1.0)) };
    outlines.get(GlyphId::new(glyph))?.draw(DrawSettings::hinted(source.hinter.as_ref()?, false), &mut pen).ok()?;
    Some(pen.path)
}

/// The largest that there is.
fn picture(font: &FontRef<'_>, glyph: GlyphId, em: f32) -> Option<Artwork> {
    let found = font.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph)?;
    let BitmapData::Png(bytes) = found.data else { return None };
    let admit = |pixels| if pixels <= u64::from(MOST_PIXELS).pow(2) { Ok(()) } else { Err(None::<ImageError>) };
    let image = Image::decode_if(bytes, admit).ok()?;
    let pixels_per_em = Vec2::new(found.ppem_x, found.ppem_y);
    let size = image.size().as_vec2() / pixels_per_em;
    let bearing = Vec2::new(found.bearing_x, -found.bearing_y) / em
        + Vec2::new(found.inner_bearing_x, -found.inner_bearing_y) / pixels_per_em;
    let corner = if found.placement_origin == Origin::BottomLeft { bearing - Vec2::Y * size.y } else { bearing };
    (size.is_finite() && corner.is_finite()).then(|| Artwork::Picture(image, Rect::new(corner, size)))
}

struct Pen {
    path: Vec<Command>,
    transform: Affine2,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> zeno::Point {
        self.transform.transform_point2(Vec2::new(x, y)).to_array().into()
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.push(Command::QuadTo(self.point(cx, cy), self.point(x, y)));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.push(Command::CurveTo(self.point(ax, ay), self.point(bx, by), self.point(x, y)));
    }

    fn close(&mut self) {
        self.path.push(Command::Close);
    }
}

/// Makes each fill of a colour glyph a layer in one colour. A gradient gives the mean of its stops, and what is blended in
/// any other way than by covering is left out.
struct LayerPainter<'a> {
    font: &'a FontRef<'a>,
    source: &'a Source,
    transforms: Vec<Affine2>,
    /// A box is `None`.
    clips: Vec<Option<(GlyphId, Affine2)>>,
    modes: Vec<CompositeMode>,
    layers: Vec<OutlineLayer>,
}

impl LayerPainter<'_> {
    fn transform(&self) -> Affine2 {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn add(&mut self, glyph: GlyphId, transform: Affine2, color: Option<Color>) {
        let mut pen = Pen { path: Vec::new(), transform };
        let settings = DrawSettings::unhinted(Size::unscaled(), &self.source.location);
        if self.layers.len() < MOST_LAYERS
            && self.font.outline_glyphs().get(glyph).is_some_and(|outline| outline.draw(settings, &mut pen).is_ok())
            && let Some(curves) = Curves::new(&pen.path)
        {
            self.layers.push(OutlineLayer { path: pen.path, curves: Arc::new(curves), color });
        }
    }

    /// `None` for the entry that stands for the text's own colour.
    fn color(&self, entry: u16, alpha: f32) -> Option<Color> {
        let own = *self.font.color_palettes().get(0)?.colors().get(usize::from(entry))?;
        Some(Color::rgb(own.red, own.green, own.blue).with_alpha(f32::from(own.alpha) / 255.0 * alpha))
    }
}

impl ColorPainter for LayerPainter<'_> {
    fn push_transform(&mut self, Transform { xx, yx, xy, yy, dx, dy }: Transform) {
        self.transforms.push(self.transform() * Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy]));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.clips.push(Some((glyph, self.transform())));
    }

    fn push_clip_box(&mut self, _: BoundingBox) {
        self.clips.push(None);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let color = match brush {
            Brush::Solid { palette_index, alpha } => self.color(palette_index, alpha),
            Brush::LinearGradient { color_stops, .. }
            | Brush::RadialGradient { color_stops, .. }
            | Brush::SweepGradient { color_stops, .. } => {
                let colors = color_stops.iter().filter_map(|stop| self.color(stop.palette_index, stop.alpha));
                colors
                    .zip(1..)
                    .reduce(|(mean, _), (next, count)| (mean.lerp(next, 1.0 / count as f32), count))
                    .map(|mean| mean.0)
            }
        };
        let covers = self.modes.iter().all(|&mode| mode == CompositeMode::SrcOver);
        if let Some((glyph, transform)) = self.clips.iter().rev().find_map(|&clip| clip).filter(|_| covers) {
            self.add(glyph, transform, color);
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.modes.push(mode);
    }

    fn pop_layer(&mut self) {
        self.modes.pop();
    }
}
