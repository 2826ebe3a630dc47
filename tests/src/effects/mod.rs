//! Effects, against their formulas.

mod combined;
mod dissolving;
mod groups;
mod poses;
mod recoloring;

use std::time::Duration;

use spriggan::{Effect, Turn};

use crate::support::*;

/// The picture is this wide and high, and is drawn this far from the target's edges.
const SIDE: u32 = 16;
const MARGIN: u32 = 8;
const TARGET: [u32; 2] = [SIDE + 2 * MARGIN; 2];
/// What is left of the picture after trimming. It touches the right edge.
const KEPT: PixelRect = PixelRect { origin: UVec2::new(4, 2), size: UVec2::new(12, 10) };
const SECOND: Duration = Duration::from_secs(1);
const BEHIND: Color = Color::rgb(0, 40, 80);

fn texel(at: UVec2) -> Option<Color> {
    let is_kept = at.cmpge(KEPT.origin).all() && at.cmplt(KEPT.origin + KEPT.size).all();
    is_kept.then(|| numbered(at.y * SIDE + at.x))
}

/// One sprite, of a frame that was trimmed, turned, and packed among loud neighbours.
fn subject(turn: Turn) -> Layer {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let frame = pack(&atlas, &paint([SIDE; 2], |x, y| texel(UVec2::new(x, y)).unwrap_or(CLEAR)), KEPT, turn);
    layer_of(&atlas, [Sprite::new(frame).at([(MARGIN + SIDE / 2) as f32; 2])])
}

/// The subject, so many seconds into an effect.
fn affected(effect: impl Effect, seconds: f32) -> Layer {
    let mut layer = subject(Turn::Clockwise);
    layer.edit(0).unwrap().start_effect(effect).unwrap();
    layer.advance(SECOND.mul_f32(seconds));
    layer
}

fn shown(layer: &mut Layer) -> Image {
    draw_over(BEHIND, GAMMA, TARGET, layer)
}

/// The target, given the colour at each place of the picture. Places left of it and above it have wrapped around.
fn expected(color_at: impl Fn(UVec2) -> Option<Color>) -> Image {
    paint(TARGET, |x, y| color_at(UVec2::new(x, y).wrapping_sub(UVec2::splat(MARGIN))).unwrap_or(BEHIND))
}
