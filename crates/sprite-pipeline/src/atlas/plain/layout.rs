//! Packs an atlas's pages, which may be any size, into the equal layers of one texture.

use spriggan_engine_core::UVec2;

use crate::atlas::texture::Spot;

/// Layers hold two of this side across and down, and grow past that only for a page that is larger.
const USUAL_SIDE: u32 = 1024;
/// Keeps pages apart for sprites that are not clamped to their frames.
const GAP: u32 = 1;

/// A page to place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub(super) size: UVec2,
    /// Its coarsest mip level. It is placed on that level's grid, so that no level mixes two pages.
    pub(super) top_level: u32,
}

impl Footprint {
    fn align(self, point: UVec2) -> UVec2 {
        point.map(|value| value.next_multiple_of(1 << self.top_level))
    }
}

/// Where a page went.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    pub(super) spot: Spot,
    pub(super) top_level: u32,
}

/// Fills each layer with shelves, left to right and top to bottom.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) size: UVec2,
    pub(super) layers: u32,
    pub(super) top_level: u32,
    layer: u32,
    cursor: UVec2,
    shelf_bottom: u32,
}

impl Layout {
    /// A layout with room for `pages`, placed in order. One page gets a texture of its own size; more get room to
    /// spare, so that adding pages one by one repacks only now and then.
    pub(super) fn holding(pages: &[Footprint], max_side: u32, max_layers: u32) -> Self {
        let top_level = pages.iter().map(|page| page.top_level).max().unwrap_or(0);
        let largest = pages.iter().fold(UVec2::ONE, |largest, page| largest.max(page.size));
        let mut size = Footprint { size: largest, top_level }.align(largest);
        let side = (2 * (USUAL_SIDE + (GAP << top_level))).min(max_side);
        loop {
            let empty = Self { size, layers: u32::MAX, top_level, layer: 0, cursor: UVec2::ZERO, shelf_bottom: 0 };
            let mut trial = empty.clone();
            let used = pages.iter().filter_map(|&page| trial.place(page)).last().map_or(1, |last| last.spot.layer + 1);
            if used == 1 || size.min_element() >= side {
                return Self { layers: layer_count(used).min(max_layers).max(used), ..empty };
            }
            let shorter = if size.x <= size.y { &mut size.x } else { &mut size.y };
            *shorter = (*shorter * 2).min(side);
        }
    }

    pub(super) fn place(&mut self, page: Footprint) -> Option<Placement> {
        let size = page.align(page.size);
        let spots =
            [(self.layer, self.cursor), (self.layer, UVec2::new(0, self.shelf_bottom)), (self.layer + 1, UVec2::ZERO)];
        let (layer, corner) = spots.into_iter().find(|&(layer, corner)| {
            layer < self.layers
                && page.top_level <= self.top_level
                && (page.align(corner) + size).cmple(self.size).all()
        })?;
        let origin = page.align(corner);
        let end = origin + size + GAP;
        self.shelf_bottom = if layer == self.layer { self.shelf_bottom.max(end.y) } else { end.y };
        (self.layer, self.cursor) = (layer, UVec2::new(end.x, corner.y));
        Some(Placement { spot: Spot { layer, origin }, top_level: page.top_level })
    }
}

/// Up to a quarter more than is used, and never a multiple of six, which OpenGL would take for a cube map.
fn layer_count(used: u32) -> u32 {
    let count = used + used / 4;
    count + u32::from(count.is_multiple_of(6))
}

#[cfg(test)]
mod tests {
    use spriggan_engine_core::PixelRect;

    use super::*;

    #[test]
    fn pages_are_aligned_inside_their_layer_and_apart() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..200 {
            let pages: Vec<_> = (0..random.usize(1..30))
                .map(|_| UVec2::new(random.u32(1..1500), random.u32(1..700)))
                .map(|size| Footprint {
                    size,
                    top_level: if round % 2 == 0 { 0 } else { size.min_element().ilog2().min(8) },
                })
                .collect();
            let mut layout = Layout::holding(&pages, 2048, 256);
            assert!(layout.size.max_element() <= 2048 && !layout.layers.is_multiple_of(6));
            let mut taken: Vec<(u32, PixelRect)> = Vec::new();
            for page in pages {
                let placed = layout.place(page).unwrap().spot;
                let rect = PixelRect::new(placed.origin, page.align(page.size));
                assert!(rect.fits_in(layout.size) && page.align(rect.origin) == rect.origin);
                assert!(
                    taken.iter().all(|(layer, other)| *layer != placed.layer || other.intersection(rect).is_empty())
                );
                taken.push((placed.layer, PixelRect { size: rect.size + GAP, ..rect }));
            }
        }
    }

    #[test]
    fn one_page_gets_a_texture_of_its_own_size() {
        let layout = Layout::holding(&[Footprint { size: UVec2::new(1408, 192), top_level: 0 }], 8192, 256);
        assert_eq!((layout.size, layout.layers), (UVec2::new(1408, 192), 1));
    }
}
