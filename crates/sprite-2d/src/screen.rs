use spriggan_engine_core::{PixelRect, Vec2};

use crate::{Rect, View, ViewError};

/// How the world lands on a target: what a renderer draws through, and what a pointer is traced back through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// Applied after each layer's own view.
    pub camera: View,
    /// The part of the target that is drawn to. Its top left is the camera's.
    pub viewport: Option<PixelRect>,
    /// A part of the target outside which nothing is drawn. It moves nothing.
    pub clip: Option<PixelRect>,
}

impl Screen {
    /// Where the camera's top left is on the target.
    pub fn origin(&self) -> Vec2 {
        self.viewport.unwrap_or_default().origin.as_vec2()
    }

    /// The pixels that may be drawn, unless that is all of them.
    pub fn scissor(&self) -> Option<PixelRect> {
        self.viewport.into_iter().chain(self.clip).reduce(PixelRect::intersection)
    }

    /// Whether a point of the target is inside both the viewport and the clip rectangle.
    pub fn shows(&self, point: impl Into<Vec2>) -> bool {
        self.scissor().is_none_or(|rect| Rect::from(rect).contains(point))
    }

    /// The point of the world under a point of the target.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Result<Vec2, ViewError> {
        self.camera.to_world(point.into() - self.origin())
    }

    /// Where on the target a point of the world appears.
    pub fn to_target(&self, world: impl Into<Vec2>) -> Vec2 {
        self.camera.to_screen(world) + self.origin()
    }
}

/// A camera over the whole target.
impl From<View> for Screen {
    fn from(camera: View) -> Self {
        Self { camera, ..Self::default() }
    }
}
