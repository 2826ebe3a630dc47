//! What is far away: four strips, each of which joins itself end to end.

use std::f32::consts::TAU;

use spriggan::{ImageError, prelude::*};

use super::{dither, noise, point, ramp};
use crate::canvas::{Canvas, Painted, blank};

/// A strip is three of these squares by two.
pub(super) const SQUARE: i32 = 176;
const WIDTH: i32 = 3 * SQUARE;
const HEIGHT: i32 = 2 * SQUARE;
/// A level's middle is at the strip's left edge, so this is a little to the left of a view's.
const MOON: Vec2 = Vec2::new(498.0, 108.0);
const SKY: [u32; 12] = [
    0x0b0d26, 0x0e1230, 0x12183a, 0x161f46, 0x1b2852, 0x21325e, 0x283e6a, 0x304b78, 0x3a5a86, 0x466b94, 0x567ea2,
    0x6a94b2,
];

pub(super) fn strips() -> Result<[Image; 4], ImageError> {
    Ok([
        sky()?,
        mountains()?,
        pines(1, 62, 232, 40.0, [0x1f3860, 0x33587e])?,
        pines(2, 19, 272, 96.0, [0x111f3e, 0x1f3c5c])?,
    ])
}

/// From -1 to 1 or so, with `count` large waves in a strip.
fn waves(x: i32, count: i32, seed: u64) -> f32 {
    let wave = |octave: i32| {
        let turns = ((count << octave) + octave) as f32 * x as f32 / WIDTH as f32 + noise(octave, 0, seed);
        ((turns.fract() - 0.5).abs() * 4.0 - 1.0) * 0.48_f32.powi(octave)
    };
    (0..5).map(wave).sum::<f32>() * 0.7
}

fn strip(color_at: impl FnMut(i32, i32) -> Option<Color>) -> Painted {
    let mut strip = blank([WIDTH as u32, HEIGHT as u32])?;
    strip.shade(0..WIDTH, 0..HEIGHT, color_at);
    Ok(strip)
}

fn sky() -> Painted {
    let is_star = |x: i32, y: i32, share: f32| noise(x, y, 3) < share * (1.0 - y as f32 / 230.0);
    strip(|x, y| {
        let from_moon = point(if x < WIDTH / 2 { x + WIDTH } else { x }, y) - MOON;
        let halo = (-(from_moon.length() - 22.0) / 34.0).exp();
        let level = ((y - 60) as f32 / 250.0).max(0.0) + halo * 0.7 + dither(x, y) * 0.05;
        let is_cloud = |y: i32| {
            let bank = |&(middle, seed): &(f32, u64)| {
                let thickness = 7.0 * (TAU * (2.0 * x as f32 / WIDTH as f32 + noise(0, 0, seed))).sin() + 1.0;
                (-thickness - 3.0 * waves(x, 11, seed)..thickness * 0.3).contains(&(y as f32 - middle))
                    && thickness > 0.0
            };
            [(86.0, 5), (132.0, 2), (150.0, 9)].iter().any(bank)
        };
        let seas = [
            (-8.0, -7.0, 7.0),
            (-1.0, -11.0, 4.5),
            (8.0, 3.0, 5.5),
            (-9.0, 7.0, 3.5),
            (11.0, -9.0, 2.5),
            (2.0, 13.0, 2.5),
        ];
        let is_sea = seas.iter().any(|&(x, y, radius)| {
            from_moon.distance(Vec2::new(x, y)) < radius + dither(from_moon.x as i32, from_moon.y as i32)
        });
        Some(if is_cloud(y) {
            ramp(&SKY, level + if is_cloud(y - 2) { 0.09 } else { 0.2 })
        } else if from_moon.length() < 22.5 {
            let is_shaded = from_moon.distance(Vec2::new(4.0, -3.0)) > 22.5;
            Color::hex([0xeef4e8, 0xcfdcdc, 0xb4c6d2][usize::from(is_sea) + usize::from(is_shaded)])
        } else if halo < 0.4 && is_star(x, y, 0.012) {
            ramp(&SKY, level)
                .lerp(Color::hex(0xe8f0ff), if is_star(x, y, 0.001) { 1.0 } else { noise(x, y, 4).powi(2) * 0.7 + 0.1 })
        } else {
            let is_ray =
                halo < 0.4 && [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(a, b)| is_star(x + a, y + b, 0.001));
            ramp(&SKY, level + f32::from(is_ray) * 0.5)
        })
    })
}

fn mountains() -> Painted {
    strip(|x, y| {
        let ranges = [(204.0, 16.0, 5, 0x27406c), (178.0, 30.0, 3, 0x2c4472)];
        ranges.into_iter().find_map(|(middle, height, count, color)| {
            let ridge = |x: i32| middle + height * waves(x.rem_euclid(WIDTH), count, count as u64);
            let depth = y as f32 - ridge(x);
            // Slopes that face the moon are lit, in gullies that wander as they go down.
            let gully = x + (depth * 0.6 + 4.0 * waves(y, 14, 1)) as i32;
            let is_lit = ridge(gully + 5) > ridge(gully - 5) && depth < 22.0 + 14.0 * dither(x, y);
            let rock =
                Color::hex(color).lerp(Color::hex(0x7ca0c4), if depth < 1.0 { 0.36 } else { f32::from(is_lit) * 0.2 });
            (depth >= 0.0).then(|| misted(rock, (y as f32 - middle) / 50.0, 0x4a739a, x, y))
        })
    })
}

fn misted(color: Color, amount: f32, mist: u32, x: i32, y: i32) -> Color {
    color.lerp(Color::hex(mist), ((amount * 6.0 + dither(x, y) * 0.7).round() / 6.0).clamp(0.0, 1.0))
}

fn pines(seed: u64, count: i32, ground: i32, tallest: f32, [color, mist]: [u32; 2]) -> Painted {
    let floor = |x: i32| ground as f32 + 9.0 * waves(x, 2, seed);
    let is_pine = |x: i32, y: i32| {
        y as f32 > floor(x)
            || (0..count).any(|tree| {
                let stem = ((tree as f32 + noise(tree, 0, seed)) * WIDTH as f32) as i32 / count;
                let across = ((x - stem + WIDTH * 3 / 2) % WIDTH - WIDTH / 2).abs() as f32;
                let down = (y - ground) as f32 + tallest * (0.4 + 0.6 * noise(tree, 1, seed));
                let bough = ((down - across * 0.5) / (3.0 + tallest / 18.0)).fract();
                down > 0.0 && across < down.powf(0.85) * (0.22 + 0.24 * bough) + noise(x, y, seed) * 0.9
            })
    };
    strip(|x, y| {
        let rim = || if is_pine(x + 1, y - 1) { 0.0 } else { 0.16 };
        let needles = || Color::hex(color).lerp(Color::hex(0x7cb0cc), rim());
        (y as f32 > ground as f32 - tallest && is_pine(x, y))
            .then(|| misted(needles(), (y - ground + 14) as f32 / 44.0, mist, x, y))
    })
}
