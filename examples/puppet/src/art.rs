//! The pictures, painted as the program starts.

use std::f32::consts::PI;

use spriggan::{Result, prelude::*};

pub(crate) struct Art {
    pub(crate) body: FrameId,
    pub(crate) fin: FrameId,
    pub(crate) glow: FrameId,
    pub(crate) weed: FrameId,
    pub(crate) link: FrameId,
    pub(crate) streak: FrameId,
    pub(crate) water: FrameId,
}

/// How much of a pixel is so far inside an edge.
fn inside(pixels: f32) -> f32 {
    (pixels + 0.5).clamp(0.0, 1.0)
}

impl Art {
    pub(crate) fn paint(atlas: &Atlas) -> Result<Self> {
        // `color_at` is given pixels from the middle of the picture's left edge.
        let add = |[width, height]: [u32; 2], color_at: &dyn Fn(Vec2) -> Color| -> Result<FrameId> {
            let image = Image::from_fn([width, height], |x, y| {
                color_at(Vec2::new(x as f32 + 0.5, y as f32 + 0.5 - height as f32 / 2.0))
            })?;
            Ok(atlas.add_image(image)?)
        };
        Ok(Self {
            body: add([560, 96], &body)?,
            fin: add([110, 80], &|at| {
                let rays = ((at.y / at.x).atan() * 22.0).cos();
                let edge =
                    (at.x * 0.42 + 3.0 - at.y.abs()).min(102.0 + 4.0 * rays - at.length()).min(38.0 - at.y.abs());
                Color::hex(0xff7a50)
                    .lerp(Color::hex(0xffe0a0), at.x / 130.0 + 0.12 * rays)
                    .with_alpha(inside(edge) * (0.95 - at.x / 260.0))
            })?,
            glow: add([64, 64], &|at| {
                Color::hex(0xffe8a0).with_alpha((1.0 - (at - Vec2::X * 32.0).length() / 32.0).max(0.0).powi(2))
            })?,
            weed: add([256, 40], &|at| {
                let half = (1.0 - at.x / 256.0).sqrt() * (14.0 + 4.0 * (at.x / 7.0 + at.y.signum()).sin());
                Color::WHITE.lerp(Color::hex(0x90a8a0), inside(1.2 - at.y.abs())).with_alpha(inside(half - at.y.abs()))
            })?,
            link: add([48, 24], &|at| {
                let ring = (Vec2::new(((at.x - 24.0).abs() - 8.0).max(0.0), at.y).length() - 8.0).abs();
                let edge = (2.6 - ring).max((2.8 - at.y.abs()).min((at.x - 24.0).abs() - 11.0));
                Color::hex(0x9ab0c0).lerp(Color::hex(0x405468), 0.5 + at.y / 24.0).with_alpha(inside(edge))
            })?,
            streak: add([4, 32], &|at| Color::WHITE.with_alpha((1.0 - at.y.abs() / 16.0).powi(2)))?,
            water: add([128, 128], &|at| {
                let rays = ((at.x + at.y * 0.3) / 5.0).sin()
                    * ((at.x + at.y * 0.3) / 13.0).sin()
                    * (0.5 - at.y / 128.0).powi(2);
                Color::hex(0x1f7f9c).lerp(Color::hex(0x081830), (0.55 + at.y / 140.0 - 0.09 * rays).clamp(0.0, 1.0))
            })?,
        })
    }
}

/// Its head is on the left.
fn body(at: Vec2) -> Color {
    let along = at.x / 560.0;
    let half = 46.0 * (along.powf(0.42) * PI * 0.96).sin().powf(0.8) * (1.0 - 0.25 * along);
    let row = (at.x / 11.0).floor();
    let scale = Vec2::new(at.x / 11.0 - row, (at.y / 14.0 + row / 2.0).rem_euclid(1.0) - 0.5).length();
    let skin = Color::hex(0xe8402c).lerp(Color::hex(0xffd8a0), (0.45 + at.y / half * 0.6).clamp(0.0, 1.0));
    let skin = skin
        .lerp(Color::hex(0x801830), if at.x > 92.0 { inside(1.0 - (scale - 0.85).abs() * 11.0) * 0.35 } else { 0.0 });
    let gill = inside(1.2 - ((at - Vec2::X * 30.0).length() - 58.0).abs());
    let mouth = inside(1.2 - (at.y - 7.0 - at.x * 0.12).abs()) * inside(40.0 - at.x);
    let eye = (at - Vec2::new(42.0, -12.0)).length();
    let face = skin.lerp(Color::hex(0x601428), gill.max(mouth).max(inside(2.5 - half + at.y.abs())));
    face.lerp(Color::WHITE, inside(9.0 - eye))
        .lerp(Color::BLACK, inside(5.5 - eye))
        .with_alpha(inside(half - at.y.abs()))
}
