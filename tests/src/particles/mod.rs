//! Emitters, in layers and among billboards.

mod among_sprites;
mod life;
mod motion;
mod spatial;

use std::time::Duration;

use crate::support::*;

const SIZE: [u32; 2] = [128, 128];

fn seconds(time: f32) -> Duration {
    Duration::from_micros((time * 1e6).round() as u64)
}

/// A white dot whose linear filter moves its weight with it, so that a picture shows where it is to a small part of a pixel.
fn speck(atlas: &Atlas) -> Emitter {
    Emitter::new(atlas.add_image(boxes([4, 4], &[(1..3, 1..3, WHITE)])).unwrap()).lifetime(10.0).additive()
}

/// One square of this width, which lives for a second.
fn square(width: f32) -> Emitter {
    Emitter::new(FrameId::SOLID).burst(0.0, 1).size(width)
}

fn emitting(atlas: &Atlas, position: [f32; 2], emitter: Emitter) -> Layer {
    let mut layer = Layer::new(atlas);
    layer.spawn_emitter(position, emitter).unwrap();
    layer
}

/// Advances by whole steps, of which the last may be longer by their rounding.
fn run<F: spriggan::Family>(store: &mut spriggan::Store<F>, time: f32, rate: u32) {
    let steps = (time * rate as f32).round() as u32;
    (0..steps).for_each(|step| store.advance(seconds(time) * (step + 1) / steps - seconds(time) * step / steps));
}

fn lit_pixels(image: &Image) -> impl Iterator<Item = (Vec2, f32)> {
    let place =
        |index: usize| Vec2::new((index as u32 % image.size().x) as f32, (index as u32 / image.size().x) as f32) + 0.5;
    image
        .pixels()
        .iter()
        .enumerate()
        .filter(|(_, color)| color.r > 0)
        .map(move |(index, color)| (place(index), f32::from(color.r)))
}

#[track_caller]
fn assert_centered(image: &Image, expected: [f32; 2], what: impl std::fmt::Display) {
    let (sum, weight) =
        lit_pixels(image).fold((Vec2::ZERO, 0.0), |(sum, total), (at, weight)| (sum + at * weight, total + weight));
    assert!((sum / weight).distance(expected.into()) < 0.02, "{what}: at {}, and not {expected:?}", sum / weight);
}
