//! 2D lights, their maps and their shadows.

mod batches;
mod billboards;
mod composing;
mod costs;
mod following;
mod kinds;
mod maps;
mod model;
mod outlines;
mod queries;
mod shadows;
mod upright;

use spriggan::{ColorSpace, LayerSlots, LendMut, LightError};

use crate::support::*;

const SIZE: [u32; 2] = [64, 48];
/// A normal of (0.6, 0, 0.8).
const FACES_RIGHT: Color = Color::rgb(204, 128, 230);

/// White, and larger than any view of the tests.
fn floor() -> Layer {
    shapes([Sprite::rect([-500.0; 2], [1000.0; 2], WHITE)])
}

/// A light that is as bright everywhere in view.
fn even(position: impl Into<Vec2>) -> Light2d {
    Light2d::point(position, 400.0).falloff(0.0)
}

fn lights_of(lights: impl IntoIterator<Item = Light2d>, occluders: impl IntoIterator<Item = Occluder>) -> Lights {
    let mut set = Lights::new();
    lights.into_iter().for_each(|light| _ = set.add(light).unwrap());
    occluders.into_iter().for_each(|occluder| _ = set.add_occluder(occluder).unwrap());
    set
}

#[track_caller]
fn lit(lights: &Lights, layers: impl LendMut<LayerSlots>) -> Image {
    draw(SIZE, lights.on(layers))
}

/// What white looks like in so much light.
fn shade(light: f32) -> Color {
    ColorSpace::Linear.encode([light, light, light, 1.0])
}

#[track_caller]
fn assert_light(image: &Image, [x, y]: [u32; 2], light: f32, what: impl std::fmt::Display) {
    let (found, expected) = (pixel(image, x, y), shade(light));
    assert!(difference(found, expected) <= 2, "{what}: ({x}, {y}) is {found:?}, not {expected:?}");
}

fn center(x: u32, y: u32) -> Vec2 {
    UVec2::new(x, y).as_vec2() + 0.5
}

/// An atlas with one white picture, which has a companion of one colour.
fn mapped(kind: Companion, map: Color) -> (Atlas, FrameId) {
    let atlas = Atlas::new();
    let frame = atlas.add_image(solid([8, 8], WHITE)).unwrap();
    atlas.set_companion(frame, kind, solid([8, 8], map)).unwrap();
    (atlas, frame)
}

/// It comes from (0.6, 0, 0.8).
fn from_the_right() -> Light2d {
    Light2d::directional([-1.0, 0.0]).height(0.8 / 0.6)
}
