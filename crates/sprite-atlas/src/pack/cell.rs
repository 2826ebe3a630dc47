use spriggan_engine_core::{Color, Image, PixelRect, UVec2};

use super::PackOptions;
use crate::{AtlasError, AtlasFrame};

/// One picture as it lies on a page: what trimming keeps, its extruded edge all round, and padding to the right and
/// below.
pub(super) struct Cell<'a> {
    image: &'a Image,
    kept: PixelRect,
    extrude: u32,
    padding: u32,
}

impl<'a> Cell<'a> {
    pub(super) fn of(image: &'a Image, options: &PackOptions) -> Result<Self, AtlasError> {
        if !options.is_valid() {
            return Err(AtlasError::BadPackOptions);
        }
        let kept = if options.trim { visible_part(image) } else { PixelRect::new(UVec2::ZERO, image.size()) };
        let size = kept.size + 2 * options.extrude;
        if !kept.is_empty() && size.cmpgt(options.page_size).any() {
            return Err(AtlasError::TooLargeToPack { size, page_size: options.page_size });
        }
        Ok(Self { image, kept, extrude: options.extrude, padding: options.padding })
    }

    /// The cell of a companion of the picture that was packed as `frame`.
    #[cfg(feature = "companions")]
    pub(super) fn like(image: &'a Image, frame: &AtlasFrame, options: &PackOptions) -> Self {
        let kept = PixelRect::new(frame.offset.as_uvec2(), frame.rect.size.max(UVec2::ONE));
        Self { image, kept, extrude: options.extrude, padding: options.padding }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub(super) fn size(&self) -> UVec2 {
        self.kept.size + 2 * self.extrude + self.padding
    }

    pub(super) fn pixel(&self, at: UVec2) -> Color {
        let nearest = at.saturating_sub(UVec2::splat(self.extrude)).min(self.kept.size - 1);
        let is_padding = at.cmpge(self.size() - self.padding).any();
        self.image.pixel(self.kept.origin + nearest).filter(|_| !is_padding).unwrap_or(Color::TRANSPARENT)
    }

    pub(super) fn frame_at(&self, origin: UVec2) -> AtlasFrame {
        AtlasFrame::new(PixelRect::new(origin + self.extrude, self.kept.size))
            .trimmed(self.image.size(), self.kept.origin.as_vec2())
    }

    pub(super) fn empty_frame(&self) -> AtlasFrame {
        AtlasFrame::new(PixelRect::default()).trimmed(self.image.size(), [0.0, 0.0])
    }
}

fn visible_part(image: &Image) -> PixelRect {
    let is_visible = |color: &Color| color.a > 0;
    let spans = image.pixels().chunks(image.size().x.max(1) as usize).zip(0..).filter_map(|(row, y)| {
        let [first, last] = [row.iter().position(is_visible)?, row.iter().rposition(is_visible)?];
        Some((UVec2::new(first as u32, y), UVec2::new(last as u32, y) + 1))
    });
    let bounds = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    bounds.map_or_else(PixelRect::default, |(start, end)| PixelRect::new(start, end - start))
}
