//! Frames that are painted from ellipses.

use std::f32::consts::{PI, TAU};

use spriggan::{Result, glam::Vec3, prelude::*};

const SIDE: u32 = 96;
const OUTLINE: Color = Color::hex(0x5a3a1a);
const DOWN: Color = Color::hex(0xffd84a);
const WING: Color = Color::hex(0xf2b630);
const HORN: Color = Color::hex(0xf07a28);

/// How far the left foot is forward, how high the body is, and how far the wings are spread.
pub(crate) struct Pose {
    stride: f32,
    lift: f32,
    wings: f32,
}

pub(crate) fn walking(phase: f32) -> Pose {
    Pose { stride: (phase * TAU).cos(), lift: 2.0 * (phase * TAU).sin().abs(), wings: 0.0 }
}

pub(crate) fn hopping(phase: f32) -> Pose {
    let height = (phase * PI).sin();
    Pose { stride: 0.0, lift: 18.0 * height, wings: height }
}

/// One picture for each of `count` phases from 0 up to 1.
pub(crate) fn strip(count: u8, picture: impl Fn(f32) -> Result<Image>) -> Result<Vec<Image>> {
    (0..count).map(|number| picture(f32::from(number) / f32::from(count))).collect()
}

/// It faces the viewer, and then turns to the left by `turn`.
pub(crate) fn chick(turn: f32, Pose { stride, lift, wings }: Pose) -> Result<Image> {
    // To its side, up and ahead; then the radii, and the colour.
    let mut parts = vec![
        (Vec3::new(0.0, 30.0, 0.0), [23.0, 22.0], DOWN),
        (Vec3::new(0.0, 55.0, -1.0), [3.5, 6.0], HORN),
        (Vec3::new(0.0, 32.0, 23.0), [6.0, 4.0], HORN),
        (Vec3::new(0.0, 25.0, -23.0), [6.0, 5.5], WING),
    ];
    for side in [-1.0, 1.0] {
        parts.push((Vec3::new(side * 9.0, 39.0, 17.0), [1.6, 2.6], OUTLINE));
        parts.push((
            Vec3::new(side * (20.0 + 5.0 * wings), 25.0 + 10.0 * wings, 0.0),
            [7.0 + 2.0 * turn.sin(), 8.0],
            WING,
        ));
        parts.push((Vec3::new(side * 9.0, 5.0, 2.0 + side * stride * 8.0), [6.0, 3.0], HORN));
    }
    let seen = |place: Vec3| Vec2::from_angle(turn).rotate(Vec2::new(place.x, place.z));
    parts.sort_by(|a, b| seen(a.0).y.total_cmp(&seen(b.0).y));
    paint(|point| {
        let shadow =
            Color::hex(0x14301c).with_alpha(0.3 * coverage(point - Vec2::new(48.0, 87.0), Vec2::new(22.0, 7.0)));
        parts.iter().fold(shadow, |behind, &(place, radii, color)| {
            let from_center = point - Vec2::new(48.0 + seen(place).x, 88.0 - place.y - lift + 0.12 * seen(place).y);
            let shaded = color.lerp(HORN, 0.012 * (from_center.y + 0.4 * from_center.x).max(0.0));
            let outlined = over(OUTLINE, coverage(from_center, Vec2::from(radii) + 1.8), behind);
            over(shaded, coverage(from_center, radii.into()), outlined)
        })
    })
}

pub(crate) fn puff(phase: f32) -> Result<Image> {
    paint(|point| {
        let cloud = |turn: u8| {
            let center = 48.0 + Vec2::from_angle(f32::from(turn) * TAU / 5.0) * (8.0 + 26.0 * phase);
            coverage(point - center, Vec2::splat(17.0 - 9.0 * phase))
        };
        Color::hex(0xf3ead0).with_alpha((0..5).map(cloud).fold(0.0, f32::max) * 0.8 * (1.0 - phase))
    })
}

fn paint(color_at: impl Fn(Vec2) -> Color) -> Result<Image> {
    Ok(Image::from_fn([SIDE; 2], |x, y| color_at(Vec2::new(x as f32, y as f32) + 0.5))?)
}

fn coverage(from_center: Vec2, radii: Vec2) -> f32 {
    (0.5 + (1.0 - (from_center / radii).length()) * radii.min_element()).clamp(0.0, 1.0)
}

fn over(color: Color, alpha: f32, behind: Color) -> Color {
    let total = alpha + f32::from(behind.a) / 255.0 * (1.0 - alpha);
    behind.lerp(color, alpha / total.max(1e-6)).with_alpha(total)
}
