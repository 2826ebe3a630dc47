use spriggan_engine_core::Vec2;
use spriggan_scene::{DVec3, Node, Projected, Viewpoint};

/// A point of the world for a sprite to stay over.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Anchor {
    /// What it moves with.
    pub parent: Option<Node>,
    /// Where it is in that parent's space, or else in the world.
    pub point: DVec3,
    /// How far the sprite is from there on the screen, in pixels, with +Y down.
    pub offset: Vec2,
    /// How many units of the world nearer the camera the sprite counts in depth, so that the thing that it labels does
    /// not hide it.
    pub depth_bias: f32,
}

impl Anchor {
    /// A point that stays put.
    pub fn at(point: impl Into<DVec3>) -> Self {
        Self { parent: None, point: point.into(), offset: Vec2::ZERO, depth_bias: 0.0 }
    }

    /// A point in the space of a mesh's node, a billboard's, or the program's own.
    pub fn on(parent: &Node, point: impl Into<DVec3>) -> Self {
        Self { parent: Some(parent.clone()), ..Self::at(point) }
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub fn offset(self, pixels: impl Into<Vec2>) -> Self {
        Self { offset: pixels.into(), ..self }
    }

    /// Sets [`depth_bias`](field@Self::depth_bias).
    #[must_use]
    pub fn depth_bias(self, depth_bias: f32) -> Self {
        Self { depth_bias, ..self }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.point.is_finite() && self.offset.is_finite() && self.depth_bias.is_finite()
    }

    /// Where it appears, before its offset, and with its bias.
    pub(crate) fn project(&self, viewpoint: &Viewpoint) -> Option<Projected> {
        if self.parent.as_ref().is_some_and(|parent| !parent.is_shown()) {
            return None;
        }
        let world =
            self.parent.as_ref().map_or(self.point, |parent| parent.world_transform().transform_point3(self.point));
        let mut projected = viewpoint.project(world)?;
        if self.depth_bias != 0.0 {
            let biased = viewpoint.project(world + viewpoint.axes().z_axis * f64::from(self.depth_bias));
            let out_of_range = if self.depth_bias > 0.0 { 1.0 } else { 0.0 };
            projected.nearness = biased.map_or(out_of_range, |biased| biased.nearness);
        }
        Some(projected)
    }
}
