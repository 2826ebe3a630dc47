use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::{Quad, Rect};

/// What is picked with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Point(Vec2),
    Rect(Rect),
}

impl Shape {
    pub(crate) fn bounds(self) -> Rect {
        match self {
            Self::Point(point) => Rect { min: point, max: point },
            Self::Rect(rect) => rect,
        }
    }

    /// Where it meets the quad, edges included, in fractions of the quad's picture.
    #[inline]
    pub(crate) fn meet(self, quad: &Quad) -> Option<Vec2> {
        let Rect { min, max } = quad.region;
        match self {
            Self::Point(point) => Some(quad.fraction_at(point)).filter(|uv| (uv.cmpge(min) & uv.cmple(max)).all()),
            // Two parallelograms are apart only if they are apart along the edges of one of them.
            Self::Rect(rect) if overlap(rect, quad.bounds()) => {
                let in_picture = Rect::around(rect.corners().map(|corner| quad.fraction_at(corner)));
                let nearest = in_picture.center().max(min).min(max);
                (quad.axes.determinant() != 0.0 && overlap(in_picture, quad.region)).then_some(nearest)
            }
            Self::Rect(_) => None,
        }
    }
}

pub(crate) fn overlap(a: Rect, b: Rect) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}
