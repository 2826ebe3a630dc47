//! The pictures that are flat.

use fastrand::Rng;
use spriggan::{ImageError, UVec2, prelude::*};

const MORTAR: Color = Color::hex(0x2c2838);

/// Courses of bevelled blocks, which tile.
pub(crate) fn masonry(block: [u32; 2], stone: Color) -> Result<Image, ImageError> {
    let mut grain = Rng::with_seed(1);
    Image::from_fn([128, 128], |x, y| {
        let (course, y) = (y / block[1], y % block[1]);
        let x = (x + course % 2 * block[0] / 2) % 128;
        let (mut own, x) = (Rng::with_seed(u64::from(course * 16 + x / block[0])), x % block[0]);
        let face = stone
            .lerp(Color::hex(0x58705c), own.f32().powi(3) * 0.7)
            .lerp(MORTAR, own.f32() * 0.3 + grain.f32().powi(6) * 0.25);
        match (x.min(y), (block[0] - 1 - x).min(block[1] - 1 - y)) {
            (0, _) => MORTAR,
            (1, _) => face.lerp(Color::WHITE, 0.14),
            (_, 0) => face.lerp(MORTAR, 0.45),
            _ => face,
        }
    })
}

pub(crate) fn banner() -> Result<Image, ImageError> {
    Image::from_fn([36, 76], |x, y| {
        let at = (UVec2::new(x, y).as_vec2() - Vec2::new(17.5, 30.0)).abs();
        let from_hem = (15.0 - at.x).min(60.0 + at.x - y as f32);
        let is_gold = (1.5..3.5).contains(&from_hem) || (6.0..9.0).contains(&(at.x + at.y * 0.6)) || at.length() < 2.5;
        let cloth =
            Color::hex(if is_gold { 0xe8b84a } else { 0xa82438 }).lerp(MORTAR, 0.12 + 0.12 * (x as f32 * 0.6).sin());
        match y {
            ..3 => Color::hex(0x6a4428),
            _ if from_hem > 0.0 => cloth,
            _ => Color::TRANSPARENT,
        }
    })
}

pub(crate) fn flame(phase: f32) -> Result<Image, ImageError> {
    Image::from_fn([24, 36], |x, y| {
        let height = 1.0 - y as f32 / 35.0;
        let across = x as f32 - 11.5 - (height * 7.0 - phase).sin() * 3.0 * height;
        let half_width = 15.0 * (height + 0.08).sqrt() * (1.0 - height) * (1.15 + 0.2 * (height * 11.0 - phase).cos());
        match half_width - across.abs() - height * 1.5 {
            4.5.. => Color::hex(0xfff4b0),
            2.0.. => Color::hex(0xffb830),
            0.0.. => Color::hex(0xf06020),
            _ => Color::TRANSPARENT,
        }
    })
}

pub(crate) fn glow() -> Result<Image, ImageError> {
    Image::from_fn([64, 64], |x, y| {
        let from_centre = UVec2::new(x, y).as_vec2().distance(Vec2::splat(31.5)) / 32.0;
        Color::WHITE.with_alpha((1.0 - from_centre).max(0.0).powi(2))
    })
}
