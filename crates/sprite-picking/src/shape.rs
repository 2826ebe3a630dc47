use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;
use spriggan_sprite_store::Quad;

/// What is picked with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) bounds: Rect,
    /// A pointer, so that a program links only the shapes that it uses.
    meet: fn(Rect, &Quad) -> Option<Vec2>,
}

impl Shape {
    pub(crate) fn point(point: Vec2) -> Self {
        Self { bounds: Rect { min: point, max: point }, meet: |bounds, quad| meet_point(bounds.min, quad) }
    }

    pub(crate) fn rect(bounds: Rect) -> Self {
        Self { bounds, meet: meet_rect }
    }

    /// Its point, if that is all it is.
    #[cfg(feature = "groups")]
    pub(crate) fn as_point(self) -> Option<Vec2> {
        (self.bounds.min == self.bounds.max).then_some(self.bounds.min)
    }

    /// As much of it as is inside `window`.
    #[cfg(feature = "groups")]
    pub(crate) fn within(self, window: Rect) -> Option<Self> {
        self.bounds.intersection(window).map(|bounds| Self { bounds, ..self })
    }

    /// Where it meets the quad, edges included, in fractions of the quad's picture.
    pub(crate) fn meet(self, quad: &Quad) -> Option<Vec2> {
        (self.meet)(self.bounds, quad)
    }
}

fn meet_point(point: Vec2, quad: &Quad) -> Option<Vec2> {
    Some(quad.fraction_at(point)).filter(|uv| quad.covers(*uv))
}

/// Two parallelograms are apart only if they are apart along the edges of one of them.
fn meet_rect(rect: Rect, quad: &Quad) -> Option<Vec2> {
    let [bounds, region] = [quad.bounds(), quad.region].map(|[min, max]| Rect { min, max });
    if !rect.touches(bounds) {
        return None;
    }
    let in_picture = Rect::around(rect.corners().map(|corner| quad.fraction_at(corner)));
    (quad.axes.determinant() != 0.0 && in_picture.touches(region)).then_some(region.clamp(in_picture.center()))
}
