//! A level's two layers of scenery, each as one picture. Textures repeat every few cells, and a cell's edges depend
//! only on its neighbours, so many cells come out alike and share a tile.

use fastrand::Rng;
use spriggan::prelude::*;

use super::{
    dither, noise,
    plan::{CELLS, Plan},
    point, ramp,
};
use crate::canvas::{Canvas, Painted, blank, lit};

const SIZE: [i32; 2] = [CELLS[0] * 16, CELLS[1] * 16];
const EARTH: Color = Color::hex(0x161426);
const BARK: [u32; 5] = [0x201a2c, 0x33283a, 0x4a3844, 0x655054, 0x8a7c7c];
const PILLAR: [u32; 5] = [0x34324c, 0x4a4862, 0x62607a, 0x7c7a90, 0x9c9aa8];

/// A stone: its middle, and how much light this pixel of it catches. Mortar catches none.
type Stone = (Vec2, Option<f32>);

fn grain(x: i32, y: i32, seed: u64) -> f32 {
    noise(x.rem_euclid(64), y.rem_euclid(32), seed)
}

fn brick(x: i32, y: i32, width: i32) -> Stone {
    let (across, down) = ((x + y / 8 % 2 * width / 2) % width, y % 8);
    let (left, top) = (x - across, y - down);
    let is_chipped = (across == 0 || across == width - 2) && (down == 0 || down == 6) && grain(x, y, 1) < 0.6;
    let bevel = if down == 0 || across == width - 2 {
        0.12
    } else if down == 6 || across == 0 {
        -0.16
    } else {
        0.0
    };
    let light = bevel + grain(left, top, 2) * 0.34 - 0.22 - f32::from(grain(x / 2 * 2, y, 3) < 0.1) * 0.1;
    (point(left + width / 2, top + 4), (across < width - 1 && down < 7 && !is_chipped).then_some(light))
}

fn boulder(x: i32, y: i32) -> Stone {
    let mut middles: [Vec2; 9] = std::array::from_fn(|near| {
        let (left, top) = ((x / 16 + near as i32 % 3 - 1) * 16, (y / 8 + near as i32 / 3 - 1) * 8);
        point(left + (grain(left, top, 4) * 16.0) as i32, top + (grain(left, top, 5) * 8.0) as i32)
    });
    let distance = |middle: &Vec2| ((point(x, y) - *middle) * Vec2::new(0.8, 1.0)).length();
    middles.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let [middle, next, ..] = middles;
    let (gap, facing) =
        (distance(&next) - distance(&middle), (next - middle).normalize_or_zero().dot(Vec2::new(0.4, -0.9)));
    let bevel = if gap < 3.2 { (facing * 1.4).round() * 0.17 } else { 0.0 };
    (middle, (gap > 1.0).then_some(bevel + grain(middle.x as i32, middle.y as i32, 6) * 0.2 - 0.16))
}

/// The ground, and what grows on it.
pub(super) fn front(plan: &Plan) -> Painted {
    let is_solid = |x: i32, y: i32| plan.is_solid(x >> 4, y >> 4);
    let depth = |at: Vec2| {
        let around = (0..25).map(|near| (at.x as i32 / 16 + near % 5 - 2, at.y as i32 / 16 + near / 5 - 2));
        let open = around.filter(|&(x, y)| !plan.is_solid(x, y)).map(|(x, y)| point(x, y) * 16.0);
        open.map(|corner| at.distance(at.clamp(corner, corner + 16.0))).fold(32.0, f32::min)
    };
    let mut picture = blank(SIZE.map(|side| side as u32))?;
    picture.shade(0..SIZE[0], 0..SIZE[1], |x, y| {
        let is_open = |across: i32, down: i32| !is_solid(x + across, y + down);
        let is_corner = (is_open(2, 0) || is_open(-2, 0)) && (is_open(0, 2) || is_open(0, -1));
        if is_open(0, 0) || is_corner {
            return None;
        }
        let is_built = plan.at(x / 16, y / 16) == b'B';
        let ((middle, light), color) = if is_built { (brick(x, y, 16), 0x8c889c) } else { (boulder(x, y), 0x6c6884) };
        let moss = 3.0 + 2.5 * (x as f32 * 0.393).sin() * (x as f32 * 0.0982 + 1.0).sin() + grain(x, 0, 7) * 2.0;
        let moss = if is_built { moss * 1.5 - 3.5 } else { moss + 1.0 };
        let stone = light.map_or(EARTH, |light| {
            lit(color, light).lerp(EARTH, ((depth(middle) - 3.0) / 26.0).clamp(0.0, 1.0).powf(0.7))
        });
        Some(match (1..10).find(|&up| is_open(0, -up)).map(|up| up as f32) {
            Some(down) if down <= moss => ramp(&plan.moss, 1.1 - down / moss * 0.85),
            Some(down) if down <= moss + 1.5 && down > 1.0 => stone.lerp(EARTH, 0.6),
            _ if is_open(1, 0) || is_open(-1, 0) || is_open(0, 1) => stone.lerp(EARTH, 0.55),
            _ => stone,
        })
    });
    for (column, row, letter) in plan.cells().filter(|&(x, y, _)| !plan.is_solid(x, y)) {
        let (left, top, chance) = (column * 16, row * 16, noise(column, row, 8));
        let variant = (chance * 4.0) as u64;
        let mut cell =
            |color_at: &dyn Fn(i32, i32) -> Option<Color>| picture.shade(left..left + 16, top..top + 16, color_at);
        match letter {
            b'=' => cell(&|x, y| plank(x, y, [-1, 1].map(|side| plan.at(column + side, row) != b'='))),
            b'^' => cell(&thorns),
            _ if plan.at(column, row + 1) == b'#' => cell(&|x, y| grass(x, y, variant, &plan.moss)),
            _ => {}
        }
        if plan.is_solid(column, row - 1) && chance < 0.7 {
            picture.shade(left..left + 16, top..top + 32, |x, y| vines(x, y, variant, &plan.moss));
        }
    }
    Ok(picture)
}

fn plank(x: i32, y: i32, ends: [bool; 2]) -> Option<Color> {
    let is_brace = |from_end: i32| {
        y < 12 && (from_end == 2 || from_end == 3 || (from_end > 3 && (14..16).contains(&(from_end + y))))
    };
    match y {
        0..5 if x == 15 || y == 4 => Some(lit(0x9c7050, -0.7)),
        0..4 => Some(lit(0x9c7050, [0.3, 0.0, -0.1, -0.3][y as usize] - f32::from(grain(x / 3, y, 9) < 0.3) * 0.15)),
        _ => (ends[0] && is_brace(x) || ends[1] && is_brace(15 - x)).then(|| lit(0x9c7050, -0.45)),
    }
}

fn thorns(x: i32, y: i32) -> Option<Color> {
    [(2, 11, 0.15), (8, 15, -0.1), (13, 10, 0.1), (5, 7, -0.3), (11, 6, 0.3)].into_iter().rev().find_map(
        |(root, height, lean)| {
            let (up, across) = ((15 - y) as f32 / height as f32, (x - root) as f32 - lean * (15 - y) as f32);
            (across.abs() < 2.6 * (1.0 - up))
                .then(|| ramp(&[0x401c40, 0x782850, 0xc04868, 0xffc0c0], up + across * 0.12 + 0.1))
        },
    )
}

fn grass(x: i32, y: i32, variant: u64, moss: &[u32]) -> Option<Color> {
    let up = 15 - y;
    if variant == 1 && (x - 9).abs() + (up - 7).abs() <= 1 {
        return Some(Color::hex(if (x, up) == (9, 7) { 0xffe080 } else { 0xe8e0ff }));
    }
    (0..16).find_map(|root| {
        let height = if (variant, root) == (1, 9) { 7.0 } else { noise(root, 0, variant).powi(3) * 8.0 };
        let lean = (noise(root, 1, variant) - 0.5) * (up * up) as f32 / 9.0;
        (x == root + lean as i32 && (up as f32) < height - 0.4).then(|| ramp(moss, 0.4 + up as f32 / 9.0))
    })
}

fn vines(x: i32, y: i32, variant: u64, moss: &[u32]) -> Option<Color> {
    (0..3).find_map(|strand| {
        let length = 5 + (noise(strand, 2, variant).powi(2) * 27.0) as i32;
        let across = x - 3 - strand * 5 - ((y + strand * 5) as f32 * 0.35).sin().round() as i32;
        let leaf = if (y + strand) % 6 < 3 { across } else { -across };
        let is_leaf = (1..=(y + strand) % 3).contains(&leaf);
        (y < length && (across == 0 || is_leaf)).then(|| Color::hex(moss[usize::from(is_leaf) + 1]))
    })
}

/// The walls, pillars and trees that the hero passes in front of.
pub(super) fn back(plan: &Plan) -> Painted {
    let is_wall = |x: i32, y: i32| {
        let middle = brick(x, y, 16).0.as_ivec2();
        plan.is_walled((middle.x - 1) >> 4, (middle.y + (grain(middle.x, 0, 10) * 12.0) as i32 - 4) >> 4)
    };
    let mut picture = blank(SIZE.map(|side| side as u32))?;
    picture.shade(0..SIZE[0], 0..SIZE[1], |x, y| {
        let is_hidden = (0..9).all(|near| plan.is_solid((x >> 4) + near % 3 - 1, (y >> 4) + near / 3 - 1));
        (!is_hidden && is_wall(x, y)).then(|| match (1..6).find(|&up| !is_wall(x, (y - up).max(0))) {
            Some(down) if down as f32 <= 1.0 + grain(x, 0, 11) * 4.0 => ramp(&plan.moss, 0.75 - down as f32 * 0.16),
            _ => lit(0x56526c, brick(x, y, 16).1.map_or(-0.42, |light| light * 0.6)),
        })
    });
    let tree = tree(&plan.moss)?;
    for (column, row, letter) in plan.cells() {
        let (x, y) = (column * 16, row * 16);
        match letter {
            b'n' | b'u' => picture.shade(x - 16..x + 32, y - 56..y + 16, |x, y| arch(x, y, letter == b'n')),
            b'|' => {
                let ends = [-1, 1].map(|step| plan.at(column, row + step) != b'|');
                picture.shade(x..x + 16, y..y + 16, |x, y| pillar(x, y, ends));
            }
            b't' => picture.shade(x + 4..x + 12, y + 14..y + 26, |x, y| {
                let half = [4, 4, 3, 2, 1, 1, 1, 2, 1, 1, 1, 1][y as usize];
                (4 - half..4 + half).contains(&x).then(|| lit(0x584038, if y == 0 || x == 4 { 0.1 } else { -0.6 }))
            }),
            b'T' => picture.stamp(&tree, [x - 88, y - 160]),
            _ => {}
        }
    }
    Ok(picture)
}

fn arch(x: i32, y: i32, is_open: bool) -> Option<Color> {
    // Two arcs that meet in a point.
    let from = Vec2::new((x as f32 - 23.5).abs() + 8.0, (y as f32 - 28.0).min(0.0));
    let (out, along) = (from.length() - 21.0, y.max(28) as f32 + from.to_angle() * 22.0);
    let is_joint = along.rem_euclid(7.0) < 1.0 || !(1.0..5.0).contains(&out);
    match y {
        66..70 if out < 8.0 => Some(ramp(&PILLAR, [0.9, 0.6, 0.4, 0.0][y as usize - 66])),
        66.. => None,
        _ if out < 0.0 && is_open => Some(Color::TRANSPARENT),
        _ if out < 0.0 => {
            let urn = 5.5 * ((y - 46) as f32 * 0.15).sin().powi(2) + 1.5 + f32::from(y == 46 || y == 65) * 2.0;
            let across = (x as f32 - 23.5) / urn;
            Some(if y > 45 && across.abs() < 1.0 {
                ramp(&BARK, 0.65 + across * 0.3)
            } else {
                lit(0x38344c, (out / 9.0 + dither(x, y) * 0.2).max(-0.7))
            })
        }
        _ => (out < 6.0)
            .then(|| ramp(&PILLAR, if is_joint { 0.0 } else { 0.45 + noise((along / 7.0) as i32, 0, 12) * 0.3 })),
    }
}

fn pillar(x: i32, y: i32, ends: [bool; 2]) -> Option<Color> {
    let from_end = (if ends[0] { y } else { 9 }).min(if ends[1] { 15 - y } else { 9 });
    let inset = [0, 0, 0, 1, 1].get(from_end as usize).copied().unwrap_or(2);
    let round = 0.85 - (x as f32 - 9.5).abs() / 10.0;
    let is_groove = if from_end < 6 { from_end == 3 || from_end == 5 } else { x % 3 == 1 || y == 15 };
    (inset..16 - inset).contains(&x).then(|| ramp(&PILLAR, round - f32::from(is_groove) * 0.25))
}

fn tree(moss: &[u32; 4]) -> Painted {
    let (mut picture, mut rng) = (blank([192, 176])?, Rng::with_seed(11));
    let (mut limbs, mut tips) = (vec![(Vec2::new(96.0, 180.0), -1.62_f32, 9.5_f32)], Vec::new());
    while let Some((mut at, mut angle, girth)) = limbs.pop() {
        for step in 0..(girth * 6.0 + 4.0) as i32 {
            angle += (step as f32 * 0.11 + girth).sin() * 0.022;
            at += Vec2::from_angle(angle);
            let radius = girth * (1.0 - step as f32 / 220.0) + (at.y - 156.0).max(0.0).powi(2) / 44.0;
            let (left, top) = (at.x as i32 - 24, at.y as i32 - girth as i32);
            picture.shade(left..left + 48, top..top + 2 * girth as i32 + 1, |x, y| {
                let from = (point(left + x, top + y) - at) / radius;
                let furrow = noise((from.x * 5.0 + 9.0) as i32, (top + y) / 9, 13) * 0.34;
                (from.length() < 1.0).then(|| ramp(&BARK, 0.25 + from.x * 0.36 + furrow))
            });
        }
        tips.extend((girth < 6.0).then_some(at));
        if girth > 3.0 {
            limbs.extend([-1.0, 1.0].map(|side| (at, angle + side * (0.45 + rng.f32() * 0.3), girth * 0.62)));
        }
    }
    let leaves = [0x122438, 0x183640, moss[0], moss[1], 0x4c9070];
    let mut clumps: Vec<_> = tips
        .iter()
        .flat_map(|&tip| [tip; 6])
        .map(|tip| tip + Vec2::new(rng.f32() - 0.5, rng.f32() * 0.6 - 0.45) * 40.0)
        .collect();
    clumps.sort_by(|a, b| b.y.total_cmp(&a.y));
    for clump in clumps {
        let (left, top) = (clump.x as i32 - 16, clump.y as i32 - 12);
        picture.shade(left..left + 32, top..top + 24, |x, y| {
            let (from, leaf) = (
                (point(x, y) - Vec2::new(16.0, 12.0)) / Vec2::new(14.0, 9.0),
                noise((left + x + y % 2) / 3, (top + y) / 2, 14),
            );
            (from.length() < 0.75 + leaf * 0.4)
                .then(|| ramp(&leaves, 0.55 - clump.y / 260.0 + from.dot(Vec2::new(0.16, -0.36)) + leaf * 0.2))
        });
    }
    Ok(picture)
}
