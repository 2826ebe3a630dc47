//! Stone and glass, painted by arithmetic. `Relief` guesses their normal maps.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, prelude::*};

pub(crate) struct Art {
    pub(crate) cobbles: FrameId,
    pub(crate) pillar: FrameId,
    pub(crate) block: FrameId,
    pub(crate) spark: FrameId,
    pub(crate) window: FrameId,
}

impl Art {
    pub(crate) fn paint(atlas: &Atlas) -> Result<Self> {
        let add = |side: u32, color_at: &dyn Fn(Vec2) -> Color| -> Result<FrameId> {
            // From -1 to 1 across the picture.
            let centered = |x, y| (UVec2::new(x, y).as_vec2() + 0.5) * 2.0 / side as f32 - 1.0;
            Ok(atlas.add_image(Image::from_fn([side; 2], |x, y| color_at(centered(x, y)))?)?)
        };
        let art = Self {
            cobbles: add(384, &cobbles)?,
            pillar: add(128, &pillar)?,
            block: add(128, &block)?,
            spark: add(32, &|at| Color::WHITE.with_alpha((1.0 - at.length()).max(0.0).powi(2) * 2.0))?,
            window: add(256, &rose_window)?,
        };
        Relief::default().detail(14.0).add_normals(atlas, [art.cobbles])?;
        Relief::default().bevel(14.0).detail(12.0).add_normals(atlas, [art.pillar, art.block])?;
        Ok(art)
    }
}

/// From 0 to 1, and always the same for one place.
fn noise(at: Vec2, seed: u64) -> f32 {
    Rng::with_seed(seed << 48 ^ u64::from(at.x.to_bits()) << 20 ^ u64::from(at.y.to_bits())).f32()
}

fn stone(color: u32, shade: f32, at: Vec2) -> Color {
    Color::hex(0x181820).lerp(Color::hex(color), shade * (0.985 + 0.015 * noise(at, 0)))
}

/// The cells of a Voronoi diagram that repeats.
fn cobbles(at: Vec2) -> Color {
    const STONES: f32 = 9.0;
    let place = (at + 1.0) * STONES / 2.0;
    let mut stones: [_; 9] = std::array::from_fn(|near| {
        let cell = place.floor() + Vec2::new((near % 3) as f32, (near / 3) as f32) - 1.0;
        let name = cell.rem_euclid(Vec2::splat(STONES));
        (place.distance(cell + 0.2 + 0.6 * Vec2::new(noise(name, 1), noise(name, 2))), noise(name, 3))
    });
    stones.sort_by(|a, b| a.0.total_cmp(&b.0));
    let from_joint = ((stones[1].0 - stones[0].0) * 4.5).min(1.0);
    stone(0xb8b4b0, 0.4 + (0.45 + 0.15 * stones[0].1) * from_joint * (2.0 - from_joint), at)
}

fn pillar(at: Vec2) -> Color {
    let (radius, flutes) = (at.length(), (at.to_angle() * 16.0).cos());
    let shade = if radius > 0.6 { 0.82 + 0.06 * flutes } else { 0.9 + 0.08 * (radius * 2.5 * TAU).cos() };
    stone(0xe0d8c8, shade, at).with_alpha((0.98 - radius) * 64.0)
}

fn block(at: Vec2) -> Color {
    let from_middle = (at.abs() - 0.85).max(Vec2::ZERO).length() + at.abs().max_element().min(0.85);
    let groove = 1.0 - (1.0 - ((from_middle - 0.55) * 14.0).powi(2)).max(0.0) * 0.2;
    stone(0xc8c0b8, 0.9 * groove, at).with_alpha((0.98 - from_middle) * 64.0)
}

/// What the moon throws on the floor.
fn rose_window(at: Vec2) -> Color {
    let (radius, petal) = (at.length(), at.to_angle() * 12.0 / TAU + 12.0);
    let lead = [(radius - 0.28).abs(), (radius - 0.62).abs(), 0.92 - radius].into_iter().fold(1.0, f32::min);
    let spoke = if radius > 0.28 { (0.5 - (petal.fract() - 0.5).abs()) * radius * 0.52 } else { 1.0 };
    let glass =
        [0x88b0ff, 0xffffff, 0xb898ff][(petal as usize % 2 + usize::from(radius > 0.62)) * usize::from(radius > 0.28)];
    Color::hex(glass).with_alpha((lead.min(spoke) - 0.012) * 40.0)
}
