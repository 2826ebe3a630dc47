use spriggan_engine_core::Vec2;
use spriggan_sprite_store::{Family, Slots};

use crate::{DepthBuffer, ParentLink, View};

/// A layer without its per-sprite data, as renderers and extensions see it.
pub type LayerSlots = Slots<Flat>;

/// The [`Family`] of 2D layers: the settings that they have and billboards do not. [`Layer`](crate::Layer) has a
/// getter and a setter for each of the first three; extensions set the others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flat {
    /// The layer's own view.
    pub view: View,
    /// How much of a camera's position applies.
    pub parallax: Vec2,
    /// Whether sprites land on whole pixels.
    pub snap: bool,
    /// How the renderer uses a depth buffer for it.
    #[doc(hidden)]
    pub depth_buffer: Option<DepthBuffer>,
    /// Finds each slot's container, in a layer that has any.
    #[doc(hidden)]
    pub parent_links: Option<fn(&LayerSlots) -> &[ParentLink]>,
}

impl Flat {
    /// The layer's own view and then `camera`, as one. `None` if together they show nothing.
    #[doc(hidden)]
    pub fn view_through(&self, camera: View) -> Option<View> {
        let mut camera = camera;
        camera.position *= self.parallax;
        self.view.then(camera).ok().filter(View::is_invertible)
    }
}

impl Default for Flat {
    fn default() -> Self {
        Self { view: View::IDENTITY, parallax: Vec2::ONE, snap: false, depth_buffer: None, parent_links: None }
    }
}

impl Family for Flat {
    type Point = Vec2;
    type Position = Vec2;

    #[inline]
    fn to_position(&self, point: Vec2) -> Vec2 {
        point
    }

    #[inline]
    fn to_point(&self, position: Vec2) -> Vec2 {
        position
    }
}
