//! Large worlds: culling must change no pixel, and the quick part of a pick must lose no hit.

mod counts;
mod picks;
mod pictures;

use fastrand::Rng;
use spriggan::Turn;

use crate::support::*;

const SIDE: u32 = 48;

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + random.f32() * (high - low)
}

fn around(random: &mut Rng, most: f32) -> Vec2 {
    Vec2::new(between(random, -most, most), between(random, -most, most))
}

/// An atlas with a whole frame and one that is trimmed and turned.
fn art() -> (Atlas, [FrameId; 2]) {
    let (atlas, picture) = (Atlas::new(), distinct([8, 8]));
    let trimmed = pack(&atlas, &picture, PixelRect::new([3, 1], [5, 4]), Turn::Clockwise);
    let whole = pack_whole(&atlas, &picture, Turn::Upright);
    (atlas, [whole, trimmed])
}

/// Translucent, so that the order shows; and now and then huge, hidden, or far from its pivot.
fn random_sprite<P: Copy + Default>(random: &mut Rng, frames: [FrameId; 2]) -> Sprite<P> {
    let longest = if random.u8(..100) == 0 { 90.0 } else { 12.0 };
    let sprite = Sprite::new(frames[random.usize(..2)])
        .size(around(random, longest).abs() + 0.5)
        .rotation(between(random, 0.0, 7.0))
        .flip_x(random.bool())
        .tint(numbered(random.u32(..200)))
        .opacity(if random.bool() { 1.0 } else { 0.7 })
        .visible(random.u8(..20) > 0);
    if random.u8(..40) == 0 { sprite.pivot(around(random, 4.0)) } else { sprite }
}

fn random_layer(random: &mut Rng, count: usize, spread: f32) -> Layer {
    let (atlas, frames) = art();
    // Whole numbers, for ties.
    let mut sprite = || random_sprite(random, frames).at(around(random, spread).round()).z(random.u8(..4).into());
    let mut layer = layer_of(&atlas, (0..count).map(|_| sprite()));
    for _ in 0..count / 20 {
        let container = Sprite::container().at(around(random, spread)).rotation(between(random, 0.0, 7.0));
        let container = layer.add(container.scale(between(random, 0.3, 1.5))).unwrap();
        layer.set_parent(random.usize(..count), container).unwrap();
    }
    layer
}

fn random_billboards(random: &mut Rng, count: usize, spread: f32) -> Billboards {
    let (atlas, frames) = art();
    let mut system = Billboards::new(&atlas);
    let mut billboard =
        || random_sprite(random, frames).at(around(random, spread).extend(between(random, -spread, spread)));
    system.extend((0..count).map(|_| billboard())).unwrap();
    system
}

fn random_view(random: &mut Rng) -> View {
    View::at(around(random, 60.0)).zoom(between(random, 0.6, 3.0)).rotation(between(random, 0.0, 7.0))
}

fn random_camera(random: &mut Rng) -> Camera {
    let lens = match random.bool() {
        true => Camera::perspective(0.7, 5.0, 120.0),
        false => Camera::orthographic(SIDE as f32, 0.0, 120.0),
    };
    lens.orbiting([0.0; 3], between(random, 0.0, 7.0), between(random, -1.0, 1.0), 60.0)
}
