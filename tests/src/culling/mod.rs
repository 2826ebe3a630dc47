//! Large worlds and crowds: culling must change no pixel, and the quick part of a pick must lose no hit.

mod counts;
mod crowds;
mod hidden;
mod picks;
mod pictures;

use fastrand::Rng;
use spriggan::{Turn, extend::ArrayStorage};
use spriggan_sprite_pipeline::{Indirect, QuadSource};
use spriggan_sprite_renderer::{FlatView, ViewOrder};

use crate::support::*;

const SIDE: u32 = 48;

/// The order that a new view would draw, and how many of its entries.
fn listed(layer: &mut Layer, camera: View, size: [u32; 2]) -> (Option<ArrayStorage>, usize) {
    let (pass, mut order, mut screen, mut drawn) =
        (PassInfo::new(size, GAMMA), ViewOrder::default(), Screen::default(), None);
    screen.camera = camera;
    let view = FlatView::new(&layer.slots().family, &screen, &pass).unwrap();
    let prepare = |frame: &mut Frame<'_>| -> Result {
        let source = drawn.insert(QuadSource::of(frame, &pass, layer.slots_mut(), &view.spec(), None)?);
        Ok(order.apply(frame, (&pass, None), &view, layer.slots_mut(), source)?)
    };
    gpu().render(&RenderTexture::new([1, 1]), prepare).unwrap();
    let QuadSource { order, indirect, count, .. } = drawn.unwrap();
    let tally =
        |Indirect(buffer)| stored_words(gpu(), &ArrayStorage::Buffer(buffer))[Indirect::COUNT_OFFSET as usize / 4];
    (order, indirect.map_or(count, tally) as usize)
}

fn count_drawn(layer: &mut Layer, culling: Culling, camera: View, size: [u32; 2]) -> usize {
    layer.set_culling(culling);
    listed(layer, camera, size).1
}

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
