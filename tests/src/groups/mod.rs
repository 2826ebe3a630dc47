//! Groups: what they draw, what they cost, and where they work.

mod caching;
mod clips;
mod compositing;
mod containers;
mod costs;
mod filters;
mod hosts;
mod masks;
mod outside;
mod picking;
mod shaders;

use spriggan::{DrawError, LayerSlots, LendMut, SpriteError};

use crate::support::*;

const SIZE: [u32; 2] = [32, 24];

const BLEND_MODES: [(BlendMode, &str); 16] = [
    (BlendMode::Normal, "normal"),
    (BlendMode::Multiply, "multiply"),
    (BlendMode::Screen, "screen"),
    (BlendMode::Overlay, "overlay"),
    (BlendMode::Darken, "darken"),
    (BlendMode::Lighten, "lighten"),
    (BlendMode::ColorDodge, "color-dodge"),
    (BlendMode::ColorBurn, "color-burn"),
    (BlendMode::HardLight, "hard-light"),
    (BlendMode::SoftLight, "soft-light"),
    (BlendMode::Difference, "difference"),
    (BlendMode::Exclusion, "exclusion"),
    (BlendMode::Hue, "hue"),
    (BlendMode::Saturation, "saturation"),
    (BlendMode::Color, "color"),
    (BlendMode::Luminosity, "luminosity"),
];

/// A layer of one colour, far past every edge.
fn flood(color: impl Into<Color>) -> Layer {
    shapes([Sprite::rect([-2000.0; 2], [4000.0; 2], color)])
}

/// A layer of one rectangle.
fn block(corner: [f32; 2], size: [f32; 2], color: impl Into<Color>) -> Layer {
    shapes([Sprite::rect(corner, size, color)])
}

/// The premultiplied bytes that are drawn over nothing.
#[track_caller]
fn stored(size: [u32; 2], layers: impl LendMut<LayerSlots>) -> Image {
    draw_over(CLEAR, GAMMA, size, layers)
}

fn filtered(filter: impl spriggan::ImageFilter) -> Group {
    Group::new().with_filter(filter)
}

fn random_color(random: &mut fastrand::Rng) -> Color {
    Color::rgba(random.u8(..), random.u8(..), random.u8(..), if random.bool() { 255 } else { random.u8(32..) })
}

/// Rectangles on whole pixels, in and around a picture of this size.
fn random_blocks(random: &mut fastrand::Rng, [width, height]: [u32; 2], count: usize) -> Vec<(Rect, Color)> {
    let block = |_| {
        let corner = [random.i32(-4..width as i32), random.i32(-4..height as i32)].map(|at| at as f32);
        (Rect::new(corner, [width, height].map(|side| random.u32(2..side / 2) as f32)), random_color(random))
    };
    (0..count).map(block).collect()
}

fn layer_of_blocks(blocks: &[(Rect, Color)]) -> Layer {
    shapes(blocks.iter().map(|&(rect, color)| Sprite::rect(rect.min, rect.size(), color)))
}
