use spriggan_engine_core::{DepthUse, Vec2};
use spriggan_sprite_store::{Column, Family, SlotChange, Slots, Tracked};

use crate::{Rect, View};

/// How a layer uses a depth buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DepthBuffer {
    /// Each sprite's z is its depth, and fragments whose alpha is below the cutoff are discarded.
    Cutout(f32),
    /// Each sprite's place in the sorted order is its depth. Opaque fragments go first, and the others follow.
    Hybrid,
    /// It is drawn in a 3D scene, where each sprite has a depth of its own.
    Hosted(DepthUse),
}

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
    /// Whether they land on whole units.
    pub snaps_to_units: bool,
    /// The point that its positions are measured from.
    #[cfg(feature = "f64-origin")]
    pub origin: glam::DVec2,
    /// How the renderer uses a depth buffer for it.
    #[doc(hidden)]
    pub depth_buffer: Option<DepthBuffer>,
    /// Whether the camera that it was last drawn through had a range of z.
    #[doc(hidden)]
    pub camera_has_z_range: bool,
}

impl Default for Flat {
    fn default() -> Self {
        Self {
            view: View::IDENTITY,
            parallax: Vec2::ONE,
            snap: false,
            snaps_to_units: false,
            #[cfg(feature = "f64-origin")]
            origin: glam::DVec2::ZERO,
            depth_buffer: None,
            camera_has_z_range: false,
        }
    }
}

impl Flat {
    /// From its positions to the camera's world: its origin, and then its view.
    #[doc(hidden)]
    #[inline]
    pub fn own_view(&self) -> View {
        cfg_select! { feature = "f64-origin" => self.view.relative_to(self.origin), _ => self.view }
    }
}

impl Family for Flat {
    type Point = Vec2;
    type Position = Vec2;

    const HAS_PLANE: bool = true;

    #[inline]
    fn to_position(&self, point: Vec2) -> Vec2 {
        point
    }

    #[inline]
    fn to_point(&self, position: Vec2) -> Vec2 {
        position
    }

    #[inline]
    fn in_plane(position: Vec2) -> Vec2 {
        position
    }
}

/// For each container that has one, such as a label, the rectangle inside it that is picked even where it shows nothing.
#[derive(Debug, Default)]
pub struct HitBoxes(pub Tracked<Option<Rect>>);

impl Column for HitBoxes {
    fn follow(&mut self, change: SlotChange<'_>) {
        self.0.follow(change, None);
    }
}
