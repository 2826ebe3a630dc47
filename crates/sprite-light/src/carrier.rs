//! Sprites that carry lights and occluders, and where a layer lies in the lights' world.

use spriggan_engine_core::{
    Vec2,
    glam::{Affine2, Mat2},
};
use spriggan_sprite_2d::{Flat, LayerSlots, Placement, View};
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Quads, SpriteError, SpriteKey};

/// How a layer lies in the lights' world: a point lands at `world + turn * (point - layer)`, where the product is that of
/// complex numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ToWorld {
    layer: Vec2,
    world: Vec2,
    /// What rounding those two to `f32` took from the result.
    rest: Vec2,
    pub(crate) turn: Vec2,
    /// Pixels to a unit of the world.
    pub(crate) zoom: f32,
}

impl ToWorld {
    /// `None` if either view has no inverse.
    pub(crate) fn new((view, parallax): (View, Vec2), lights: View, camera: View) -> Option<Self> {
        let seen = |view, parallax| {
            let mut flat = Flat::default();
            (flat.view, flat.parallax) = (view, parallax);
            Placement::new(&flat, camera).map(|placement| placement.view)
        };
        let (layer, world) = (seen(view, parallax)?, seen(lights, Vec2::ONE)?);
        let turn = Vec2::from_angle(view.rotation - lights.rotation) * (view.zoom / lights.zoom);
        let rest = turn.rotate(layer.offset_to(layer.position)) - world.offset_to(world.position);
        Some(Self { layer: layer.position, world: world.position, rest, turn, zoom: world.zoom.abs() })
    }

    pub(crate) fn matrix(&self) -> Mat2 {
        Mat2::from_cols(self.turn, self.turn.perp())
    }

    /// Where a point of the layer lands, measured from `origin`. Large numbers meet only others like them, so little is lost.
    pub(crate) fn place(&self, point: Vec2, origin: Vec2) -> Vec2 {
        (self.world - origin) + (self.turn.rotate(point - self.layer) + self.rest)
    }
}

/// It is set in every tag, so that none is zero.
pub(crate) const IS_TAG: u32 = 1 << 31;

/// A sprite's *tag* is this plus its slot. It lets the shader tell a sprite's own occluder from the others.
pub(crate) fn first_tag(layer: &LayerSlots) -> u32 {
    // The golden ratio keeps the layers far apart.
    Handle::store_number(layer).wrapping_mul(0x9e37_79b9)
}

/// A sprite as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Carrier {
    /// Its layer's own view and parallax.
    layer: (View, Vec2),
    position: Vec2,
    axes: Mat2,
    pivot: Vec2,
    pub(crate) tag: u32,
}

/// What a layer says of a sprite that something follows.
pub(crate) enum Sighting {
    /// It is another layer's.
    Elsewhere,
    Removed,
    Hidden,
    /// With the index of the frame that it shows, if it shows one.
    Shown(Carrier, Option<u32>),
}

impl Sighting {
    pub(crate) fn of(sprite: Handle, quads: &Quads<'_, Flat>) -> Self {
        let layer = quads.slots();
        let slot = match sprite.index_in(layer) {
            Ok(slot) => slot,
            Err(SpriteError::DeadHandle) => return Self::Removed,
            Err(_) => return Self::Elsewhere,
        };
        let pictured = quads.get(slot);
        let quad = pictured.or_else(|| quads.of_container(slot, [Vec2::ZERO, Vec2::ONE])).filter(|_| layer.visible);
        quad.map_or(Self::Hidden, |quad| {
            let tag = first_tag(layer).wrapping_add(slot as u32) | IS_TAG;
            let layer = (layer.family.own_view(), layer.family.parallax);
            Self::Shown(
                Carrier { layer, position: quad.position, axes: quad.axes, pivot: quad.pivot, tag },
                pictured.map(|quad| quad.frame),
            )
        })
    }
}

impl Carrier {
    /// Whether its place in the world depends on the camera.
    pub(crate) fn has_parallax(&self) -> bool {
        self.layer.1 != Vec2::ONE
    }

    /// From offsets at the sprite, which turn and flip with it, to the world.
    pub(crate) fn offsets(&self, views: Views) -> Option<Affine2> {
        let axes = Mat2::from_cols(self.axes.x_axis.normalize_or(Vec2::X), self.axes.y_axis.normalize_or(Vec2::Y));
        self.to_world(axes, self.position, views)
    }

    /// From fractions of its picture to the world.
    pub(crate) fn picture(&self, views: Views) -> Option<Affine2> {
        self.to_world(self.axes, self.position - self.axes * self.pivot, views)
    }

    fn to_world(self, axes: Mat2, origin: Vec2, Views { lights, camera }: Views) -> Option<Affine2> {
        // Without parallax the camera would only add rounding, and a still sprite would seem to move.
        let to_world = ToWorld::new(self.layer, lights, if self.has_parallax() { camera } else { View::IDENTITY })?;
        Some(Affine2::from_mat2_translation(to_world.matrix() * axes, to_world.place(origin, Vec2::ZERO)))
    }
}

/// The lights' own view, and the camera that they were last drawn through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Views {
    pub(crate) lights: View,
    pub(crate) camera: View,
}
