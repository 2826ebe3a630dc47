use std::cmp::Reverse;

use spriggan_engine_core::{Lend, Vec2};
use spriggan_sprite_2d::{LayerSlots, Rect, Screen};

use crate::{
    Hit, PickError,
    layer_view::{Height, LayerView},
    shape::{Shape, overlap},
};

/// Beyond any sprite, and small enough to multiply by a size. It stands in for the edges of an unbounded rectangle.
const FAR: f32 = 1e18;

/// How to pick. It is only settings, so make one whenever it is needed.
///
/// Hidden sprites and layers are never picked. What a custom shader discards still is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Picker {
    screen: Option<Screen>,
    min_alpha: Option<f32>,
}

impl Picker {
    /// Takes points on the target, such as the pointer, and traces them through a renderer's [`Screen`] or a bare
    /// camera, and then each layer's own view.
    pub fn through(screen: impl Into<Screen>) -> Self {
        Self { screen: Some(screen.into()), min_alpha: None }
    }

    /// Takes points in the space that the sprites' positions are in, whatever the views.
    pub fn in_layer_space() -> Self {
        Self { screen: None, min_alpha: None }
    }

    /// Passes through a sprite where its texel's alpha is below `min_alpha`, or it has faded away. Without this, all of
    /// a sprite's rectangle counts, less any margins that were trimmed.
    pub fn alpha(self, min_alpha: f32) -> Self {
        Self { min_alpha: Some(min_alpha), ..self }
    }

    /// The topmost sprite at a point. Give the layers as they are given to the renderer.
    pub fn pick(&self, point: impl Into<Vec2>, layers: impl Lend<LayerSlots>) -> Result<Option<Hit>, PickError> {
        let mut top: Option<(Height, _)> = None;
        self.each_hit(self.visible_point(point.into()), &layers, &mut |height, hit| {
            if top.is_none_or(|(highest, _)| height > highest) {
                top = Some((height, hit));
            }
        });
        top.map(|(_, hit)| hit).transpose()
    }

    /// Every sprite at a point, topmost first.
    pub fn pick_all(&self, point: impl Into<Vec2>, layers: impl Lend<LayerSlots>) -> Result<Vec<Hit>, PickError> {
        self.topmost_first(self.visible_point(point.into()), &layers).collect()
    }

    /// Every sprite whose rectangle touches `rect`, topmost first, whatever its alpha. Each hit is at the sprite's
    /// point nearest the middle of `rect`.
    pub fn pick_rect(&self, rect: Rect, layers: impl Lend<LayerSlots>) -> Vec<Hit> {
        Self { min_alpha: None, ..*self }.topmost_first(self.visible_rect(rect), &layers).flatten().collect()
    }

    fn visible_point(&self, point: Vec2) -> Option<Shape> {
        self.screen.is_none_or(|screen| screen.shows(point)).then_some(Shape::point(point))
    }

    fn visible_rect(&self, rect: Rect) -> Option<Shape> {
        let [min, max] = [rect.min, rect.max].map(|corner| corner.map(|value| value.clamp(-FAR, FAR)));
        let rect = Rect { min, max };
        let Some(scissor) = self.screen.and_then(|screen| screen.scissor()) else { return Some(Shape::rect(rect)) };
        let shown = Rect::from(scissor);
        let inside = Rect { min: rect.min.max(shown.min), max: rect.max.min(shown.max) };
        (!scissor.is_empty() && overlap(rect, shown)).then_some(Shape::rect(inside))
    }

    fn topmost_first(
        &self,
        shape: Option<Shape>,
        layers: &dyn Lend<LayerSlots>,
    ) -> impl Iterator<Item = Result<Hit, PickError>> + use<> {
        let mut hits = Vec::new();
        self.each_hit(shape, layers, &mut |height, hit| hits.push((height, hit)));
        hits.sort_unstable_by_key(|&(height, _)| Reverse(height));
        hits.into_iter().map(|(_, hit)| hit)
    }

    fn each_hit(
        &self,
        shape: Option<Shape>,
        layers: &dyn Lend<LayerSlots>,
        found: &mut dyn FnMut(Height, Result<Hit, PickError>),
    ) {
        let (Some(shape), mut number) = (shape, 0) else { return };
        layers.lend(&mut |slots| {
            if let Some(view) = LayerView::new(number, slots, self.screen.as_ref()) {
                view.each_hit(shape, self.min_alpha, found);
            }
            number += 1;
        });
    }
}
