//! What moves or glows, and the interface. Figures face right, and stand on the middle of their bottom edge.

use std::f32::consts::TAU;

use spriggan::{ImageError, prelude::*};

use super::{noise, ramp};
use crate::canvas::{Canvas, INK, Painted, blank, lit, outlined};

/// A name, the milliseconds that each frame lasts, and the frames.
pub(super) type Tag = (&'static str, u32, Vec<Image>);

const FIRE: [u32; 5] = [0xc83820, 0xf07020, 0xffa830, 0xffd868, 0xfff8d0];
const STONE: [u32; 5] = [0x34324c, 0x504e68, 0x706e88, 0x9290a4, 0xb8b4bc];
const PALETTE: [(u8, u32); 14] = [
    (b'd', 0x286848),
    (b'g', 0x48a050),
    (b'l', 0x98d860),
    (b's', 0xffe8c8),
    (b'p', 0xf0a890),
    (b'k', 0x241c30),
    (b'b', 0x6c4838),
    (b't', 0xa87c58),
    (b'c', 0xe8d4b0),
    (b'y', 0xffc848),
    (b'w', 0xfff8d8),
    (b'r', 0xd85840),
    (b'v', 0x68508c),
    (b'u', 0x9878b8),
];
const HOOD: &str = "
    ll..........
    .gll........
    ..dglllll...
    ..dggglllll.
    .dgglgggggll
    .dglgddddddg
    dgggdsssssd.
    dglgdsksskd.
    dgggdsksskd.
    .dggdpssssp.
    ..ddgdssss..";
const CLOAK: &str = "
    ..rrrrrr...
    .dgglggg...
    .dgglgggtts
    dggglggg...
    dgdggdgg...
    d..d..d....";
const LANTERN: &str = "
    .b.
    bbb
    ywy
    ywy
    bbb";
const OWL: &str = "
    .t.........t.
    .tt.ttttt.tt.
    .tttttttttt..
    tcccctttcccct
    tcyyyctcyyyct
    tcykkcccykkct
    tcykkcccykkct
    btcccccyccctb
    bbttcccccttbb
    btbtcctcctbtb
    btbcctcctcbtb
    bbtbcccccbtbb
    .bbbctcctbbb.
    ..bbtccctbb..
    ...yy...yy...";
const BAT: &str = "
    u...u
    vvvvv
    vrvrv
    vvvvv
    .vvv.
    ..v..";

pub(super) fn tags() -> Result<Vec<Tag>, ImageError> {
    let tag = |name, duration, count: u8, frame: &dyn Fn(f32) -> Painted| {
        let frames = (0..count).map(|number| frame(f32::from(number) / f32::from(count) * TAU));
        Ok((name, duration, frames.collect::<Result<_, _>>()?))
    };
    [
        tag("idle", 220, 4, &|phase| hero(i32::from(phase > 3.0), [[-2.0, 0.0], [1.0, 0.0]], phase.sin() * 0.5)),
        tag("run", 70, 8, &|phase| {
            let foot = |side: f32| [side * phase.cos() * 3.5, (side * phase.sin() * 2.5).min(0.0)];
            hero(-i32::from(phase.sin().abs() > 0.5), [foot(1.0), foot(-1.0)], 1.2 + (phase * 2.0).sin() * 0.6)
        }),
        tag("jump", 100, 1, &|_| hero(-1, [[-3.0, 0.0], [3.0, -2.0]], 0.6)),
        tag("fall", 90, 2, &|phase| hero(-2, [[-3.0, -2.0], [2.0, 0.0]], -0.6 + phase.cos() * 0.5)),
        tag("owl", 160, 12, &|phase| owl(phase > 5.5)),
        tag("bat", 70, 6, &bat),
        tag("torch", 80, 8, &|phase| flame([10, 18], phase)),
        tag("blaze", 70, 8, &|phase| flame([36, 52], phase)),
        tag("ember", 110, 8, &ember),
        tag("crystal", 100, 1, &|_| crystal()),
        tag("gate", 100, 1, &|_| gate()),
        tag("beacon", 100, 1, &|_| beacon()),
        tag("glow", 100, 1, &|_| {
            picture([32, 32], |at| {
                Some(Color::WHITE.with_alpha((1.0 - (at - Vec2::Y * 16.0).length() / 16.0).max(0.0).powi(2)))
            })
        }),
        tag("panel", 100, 1, &|_| panel()),
        tag("button", 100, 1, &|_| button()),
    ]
    .into_iter()
    .collect()
}

/// `color_at` is given places from the middle of the bottom edge, with y up.
fn picture(size: [u32; 2], color_at: impl Fn(Vec2) -> Option<Color>) -> Painted {
    Image::from_fn(size, |x, y| {
        color_at(Vec2::new(x as f32 + 0.5 - size[0] as f32 / 2.0, (size[1] - y) as f32 - 0.5)).unwrap_or_default()
    })
}

/// Paints rows of the palette's letters, each moved sideways by its `shift`.
fn draw(canvas: &mut Image, letters: &str, [left, top]: [i32; 2], shift: impl Fn(f32) -> f32) {
    for (row, y) in letters.split_whitespace().zip(0..) {
        let left = left + shift(y as f32).round() as i32;
        canvas.shade(left..left + row.len() as i32, top + y..top + y + 1, |x, _| {
            PALETTE.iter().find(|entry| entry.0 == row.as_bytes()[x as usize]).map(|entry| Color::hex(entry.1))
        });
    }
}

/// `wind` blows the hood's tip, the hem and the lantern back.
fn hero(bob: i32, feet: [[f32; 2]; 2], wind: f32) -> Painted {
    let mut canvas = blank([24, 24])?;
    for ([x, y], color) in feet.into_iter().zip([0x6c4838, 0xa87c58]) {
        for along in [0.2, 0.5, 0.8, 1.0] {
            let at = Vec2::new(11.0, 18.0).lerp(Vec2::new(11.0 + x, 23.0 + y), along).round().as_ivec2();
            canvas.fill(at.x..at.x + 2, at.y - 1..at.y + 1, color);
        }
    }
    draw(&mut canvas, CLOAK, [7, 15 + bob], |y| -wind * (y - 2.0).max(0.0) / 3.0);
    draw(&mut canvas, HOOD, [6, 4 + bob], |y| -wind * (3.0 - y).max(0.0) / 2.0);
    draw(&mut canvas, LANTERN, [18, 17 + bob], |y| -wind * y.min(1.0) * 0.5);
    outlined(&canvas)
}

fn owl(blinks: bool) -> Painted {
    let mut canvas = blank([16, 16])?;
    draw(&mut canvas, OWL, [1, 1], |_| 0.0);
    for left in [3, 9].into_iter().filter(|_| blinks) {
        canvas.shade(left..left + 4, 5..8, |_, y| Some(Color::hex(if y == 1 { 0x6c4838 } else { 0xe8d4b0 })));
    }
    outlined(&canvas)
}

fn bat(phase: f32) -> Painted {
    let mut canvas = picture([23, 16], |at| {
        let (out, bone) = (at.x.abs(), 8.0 + phase.sin() * at.x.abs() * 0.5 + (at.x.abs() * 0.35).sin() * 2.0);
        (out < 10.0 && (0.0..4.6 - out % 3.0 * 0.6 - out * 0.2).contains(&(bone - at.y)))
            .then(|| Color::hex(if bone - at.y < 1.0 { 0x9878b8 } else { 0x68508c }))
    })?;
    draw(&mut canvas, BAT, [9, 5], |_| 0.0);
    outlined(&canvas)
}

fn flame(size: [u32; 2], phase: f32) -> Painted {
    let tongues = size[0] as f32 / 5.0;
    picture(size, |at| {
        let (up, across) = (at.y / size[1] as f32, at.x / size[0] as f32 * 2.0);
        let across = across + (up * 7.0 - phase).sin() * 0.3 * up;
        let lick = (across * tongues * 1.6 + phase).sin() * (up * 9.0 - phase * 2.0).sin();
        let heat = (up * 5.0 + 0.3).min(1.0) * (1.0 - up) * 1.15 - across.abs() + lick * 0.22 * up.sqrt() - 0.08;
        (heat > 0.0).then(|| ramp(&FIRE, heat * 1.3))
    })
}

fn ember(phase: f32) -> Painted {
    picture([12, 16], |at| {
        let from = at - Vec2::Y * (8.0 + (phase.sin() * 1.5).round());
        let heat = 1.0 - from.x.abs() / (3.6 + phase.cos() * 0.8) - from.y.abs() / 5.5;
        (heat > 0.0).then(|| ramp(&FIRE, 0.15 + heat * 1.2))
    })
}

fn crystal() -> Painted {
    let shards = [(-5.0, 0.7, 9.0), (4.0, -0.55, 12.0), (0.0, 0.08, 19.0), (-2.0, 0.4, 14.0)];
    outlined(&picture([26, 22], |at| {
        shards.into_iter().find_map(|(root, lean, length): (f32, f32, f32)| {
            let from = Vec2::from_angle(-lean).rotate(at - Vec2::X * root);
            let facet = if from.x > 0.0 { 0.35 } else { 0.0 };
            (from.x.abs() < (length - from.y).min(4.0) * 0.65)
                .then(|| ramp(&[0x2850a0, 0x3088c8, 0x50c8e0, 0x98f0f0, 0xe0ffff], from.y / length * 0.7 + facet))
        })
    })?)
}

fn gate() -> Painted {
    picture([44, 48], |at| {
        let from = Vec2::new(at.x.abs(), (at.y - 26.0).max(0.0));
        let along = at.y.min(26.0) + from.to_angle() * 17.0;
        match from.length() {
            ..13.0 => {
                let step = (at.y / 4.0).floor();
                Some(if step < 4.0 && from.x < 12.0 - step * 2.0 && at.y % 4.0 > 2.0 {
                    lit(0x38547c, -step * 0.22)
                } else {
                    Color::hex(0x0a0814)
                })
            }
            out @ ..21.0 if along % 7.0 < 1.0 || !(14.0..20.0).contains(&out) => Some(Color::hex(STONE[0])),
            out @ ..21.0 if (out - 17.0).abs() + (along % 7.0 - 4.0).abs() < 1.6 => Some(Color::hex(0x98f0f0)),
            ..21.0 => Some(ramp(&STONE, 0.45 + noise((along / 7.0) as i32, 0, 1) * 0.3)),
            _ => None,
        }
    })
}

fn beacon() -> Painted {
    outlined(&picture([48, 48], |at| {
        let (half, is_bronze) = match at.y {
            ..4.0 => (20.0, false),
            ..8.0 => (15.0, false),
            ..11.0 | 26.0..29.0 => (10.0, false),
            ..26.0 => (7.0, false),
            ..40.0 => (6.0 + (at.y - 29.0).sqrt() * 4.2, true),
            ..42.0 => (22.0, true),
            _ => (if at.x.abs() % 7.0 < 46.0 - at.y { 22.0 } else { 0.0 }, true),
        };
        let is_groove = [3, 7, 11, 25, 29, 36, 39].contains(&(at.y as i32))
            || (11.0..26.0).contains(&at.y) && at.x.abs() % 4.0 < 1.0;
        let light = 0.85 - (at.x / half + 0.3).abs() * 0.55 - f32::from(is_groove) * 0.25;
        (at.x.abs() < half)
            .then(|| ramp(if is_bronze { &[0x40282c, 0x68402c, 0x986030, 0xc89048, 0xf0c878] } else { &STONE }, light))
    })?)
}

/// Its borders are six pixels.
fn panel() -> Painted {
    Image::from_fn([16, 16], |x, y| {
        let (across, down) = (x.min(15 - x), y.min(15 - y));
        match across.min(down) {
            _ if across + down < 2 => Color::TRANSPARENT,
            0 => INK,
            _ if across + down < 6 => Color::hex(if across == down { 0xffd868 } else { 0xb08c50 }),
            1 => Color::hex(0x6c7898),
            _ => Color::hex(0x141830).with_alpha(0.9),
        }
    })
}

/// It points up.
fn button() -> Painted {
    picture([40, 40], |at| {
        let from = at - Vec2::Y * 20.0;
        let is_arrow = (0.0..6.0).contains(&(7.0 - from.y - from.x.abs())) && from.x.abs() < 9.0;
        let color = if is_arrow || from.length() > 18.0 { Color::hex(0xd8e4f8) } else { INK.with_alpha(0.6) };
        (from.length() < 19.5).then_some(color)
    })
}
