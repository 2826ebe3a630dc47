//! A row of plain grass and flowers, a row of path, and a row of water for each step of its clip. A tile of path or
//! water is numbered by the corners that it covers: 1 and 2 at the top, and 4 and 8 at the bottom.

use std::f32::consts::TAU;

use spriggan::{ImageError, prelude::*};

use crate::canvas::{Canvas, Painted, lit, noise};

const GRASS: u32 = 0x62a84a;
const EARTH: u32 = 0xd2a868;
const WATER: u32 = 0x3c8cc8;
const PETALS: [u32; 4] = [0xffffff, 0xffd84c, 0xf888a8, 0x98c0ff];

pub(super) fn tiles() -> Result<Vec<Image>, ImageError> {
    let waters = (0..4).flat_map(|step| (0..16).map(move |corners| water(corners, step)));
    (0..16).map(grass).chain((0..16).map(path)).chain(waters).collect()
}

/// The first eight have tufts, and the rest flowers.
fn grass(number: i32) -> Painted {
    let speck = |x, y| if noise(x as i32, y as i32, number as u64) < 0.03 { 0.12 } else { 0.0 };
    let mut tile = Image::from_fn([16, 16], |x, y| lit(GRASS, speck(x, y)))?;
    for plant in 0..if number < 8 { number / 3 } else { 2 + number % 2 } {
        let [x, y] = [1, 2].map(|seed| 1 + (noise(number, plant, seed) * 10.0) as i32);
        if number < 8 {
            let is_blade = |x, y| matches!((x, y), (0, 1) | (1, 2) | (2, 0 | 1) | (3, 2) | (4, 1));
            tile.shade(x..x + 5, y..y + 3, |x, y| is_blade(x, y).then(|| Color::hex(0x478c42)));
        } else {
            tile.fill(x + 1..x + 2, y + 2..y + 5, 0x3c7c40);
            tile.shade(x..x + 3, y..y + 3, |x, y| {
                (x == 1 || y == 1).then(|| Color::hex(PETALS[number as usize / 2 % 4]))
            });
            tile.fill(x + 1..x + 2, y + 1..y + 2, 0xe89830);
        }
    }
    Ok(tile)
}

/// How far inside the covered part a pixel is. Its ripple repeats with the tile, so neighbours meet.
fn depth(corners: i32, x: i32, y: i32) -> f32 {
    let at = (Vec2::new(x as f32, y as f32) + 0.5) / 16.0;
    let across = |bits: i32| (bits & 1) as f32 * (1.0 - at.x) + (bits >> 1 & 1) as f32 * at.x;
    let ripple = (TAU * (2.0 * at.x + at.y)).sin() + (TAU * (3.0 * at.y - at.x)).sin();
    (across(corners) * (1.0 - at.y) + across(corners >> 2) * at.y - 0.5 + 0.035 * ripple) * 16.0
}

fn path(corners: i32) -> Painted {
    Image::from_fn([16, 16], |x, y| {
        let (x, y) = (x as i32, y as i32);
        let is_pebble = |y| noise(x / 2, y, corners as u64) < 0.025;
        match depth(corners, x, y) {
            ..-1.2 => Color::TRANSPARENT,
            ..0.0 => Color::hex(0x478c42),
            _ if depth(corners, x, y - 2) < 0.0 => lit(EARTH, -0.2),
            _ if is_pebble(y) => lit(EARTH, 0.35),
            _ if is_pebble(y - 1) => lit(EARTH, -0.14),
            _ => Color::hex(EARTH),
        }
    })
}

fn water(corners: i32, step: i32) -> Painted {
    Image::from_fn([16, 16], |x, y| {
        let (x, y) = (x as i32, y as i32);
        let (swell, drift) = ([0.0, 0.6, 1.0, 0.6][step as usize], [0, 1, 2, 1][step as usize]);
        let glints = matches!((x - drift, y), (2..=5, 4)) || matches!((x + drift, y), (11..=13, 12));
        match depth(corners, x, y).min(depth(corners, x, y - 4)) {
            _ if depth(corners, x, y) < -1.2 => Color::TRANSPARENT,
            _ if depth(corners, x, y) < 0.0 => Color::hex(0x35703e),
            ..0.0 => lit(0x8a6444, if noise(x, y / 2, 3) < 0.3 { -0.2 } else { 0.0 }),
            inside if inside < 0.9 + swell => Color::hex(0xc8f0f0),
            ..4.0 => Color::hex(0x58acd8),
            _ if glints => Color::hex(0x70bce0),
            _ => Color::hex(WATER),
        }
    })
}
