//! Half-timbered cottages, five cells wide.

use spriggan::{ImageError, prelude::*};

use crate::canvas::{Canvas, INK, Painted, blank, lit, noise, outlined};

const BEAM: u32 = 0x6c4630;
/// The left of each.
const WINDOWS: [i32; 2] = [18, 64];

/// The letters that stand for them in the map's plan, in the order of their tiles.
pub(super) const LETTERS: &str = "123";

pub(super) fn all() -> Result<Vec<Image>, ImageError> {
    [(0xc85040, 0x48789c, 22), (0x5878b0, 0xb04838, 64), (0xd8a848, 0x508858, 62)].into_iter().map(house).collect()
}

/// What they give off at night.
pub(super) fn glows() -> Result<Vec<Image>, ImageError> {
    let mut glow = blank([96, 96])?;
    WINDOWS.into_iter().for_each(|left| panes(&mut glow, left, 10));
    Ok(vec![glow; LETTERS.len()])
}

fn house((roof, door, chimney): (u32, u32, i32)) -> Painted {
    let mut house = blank([96, 96])?;
    wall(&mut house);
    WINDOWS.into_iter().for_each(|left| window(&mut house, left, door));
    house.fill(39..57, 66..92, BEAM);
    house.shade(41..55, 68..92, |x, y| {
        (y > 0 || (1..13).contains(&x)).then(|| lit(door, if x % 5 == 4 { -0.25 } else { 0.0 }))
    });
    house.fill(52..54, 80..82, 0xffd868);
    house.shade(37..59, 91..95, |_, y| Some(lit(0xa8a8b4, if y < 2 { 0.2 } else { -0.2 })));

    house.shade(5..91, 14..60, |x, y| {
        let (course, from_end) = (y / 6, x.min(85 - x) - (45 - y) / 5);
        let (shingle, across) = ((x + course * 4) / 8, (x + course * 4) % 8);
        let light = match (y % 6, across) {
            _ if from_end < 2 || y < 2 => 0.25,
            (5, _) | (4, 0 | 7) => -0.35,
            (_, 0) => -0.18,
            (4, _) => 0.12,
            _ => 0.16 - 0.03 * course as f32 - 0.12 * noise(shingle, course, 5).round(),
        };
        (from_end >= 0).then(|| lit(roof, light))
    });
    house.shade(chimney..chimney + 10, 8..28, |x, y| Some(masonry(x, y).lerp(INK, if x > 6 { 0.25 } else { 0.0 })));
    house.fill(chimney - 1..chimney + 11, 4..9, 0xc0c0c8);
    house.fill(chimney + 1..chimney + 9, 5..7, 0x383044);

    let mut picture = blank([96, 96])?;
    picture.shade(12..93, 62..96, |x, y| (x - 81 < (y - 4).min(31 - y)).then(|| INK.with_alpha(0.25)));
    picture.stamp(&outlined(&house)?, [0, 0]);
    Ok(picture)
}

fn masonry(x: i32, y: i32) -> Color {
    let x = x + y / 4 * 3;
    lit(0x9ca0b0, if y % 4 == 3 || x % 7 == 6 { -0.3 } else { 0.2 * noise(x / 7, y / 4, 6) })
}

fn wall(house: &mut Image) {
    house.shade(10..86, 58..84, |x, y| {
        let is_beam = !(3..73).contains(&x) || y > 23 || (25..27).contains(&x) || (49..51).contains(&x);
        Some(lit(if is_beam { BEAM } else { 0xf0e0bc }, if y < 6 { -0.3 } else { 0.0 }))
    });
    house.shade(10..86, 84..92, |x, y| Some(masonry(x, y)));
}

fn window(house: &mut Image, left: i32, shutters: u32) {
    house.fill(left - 3..left + 17, 67..78, shutters);
    house.fill(left..left + 14, 66..79, BEAM);
    panes(house, left, 11);
    house.fill(left - 1..left + 15, 79..82, 0xa06c40);
    house.shade(left - 1..left + 15, 77..80, |x, y| {
        Some(Color::hex([0x489844, 0x2f7a48, 0xf06878, 0x74b848][(noise(left + x, y, 7) * 4.0) as usize]))
    });
}

fn panes(house: &mut Image, left: i32, rows: i32) {
    house.shade(left + 1..left + 13, 67..67 + rows, |x, y| {
        (x / 2 != 3 || x == 7)
            .then_some(y)
            .filter(|&y| y != 5)
            .map(|y| lit(0xffc858, if x + y < 7 { 0.6 } else { 0.0 }))
    });
}
