//! A campfire, as an animated PNG.

use std::{f32::consts::TAU, fs::File, path::Path};

use spriggan::{Result, prelude::*};

const SIZE: [u32; 2] = [64, 88];
const FRAMES: u16 = 12;
const FRAMES_A_SECOND: u16 = 14;
const SAMPLES: u32 = 4;
const OUTLINE: Color = Color::hex(0x5a2a14);
/// From the outside in: each flame's size, and its colour.
const FLAMES: [(f32, u32); 4] = [(1.0, 0xb5321c), (0.9, 0xf2641f), (0.64, 0xffb231), (0.36, 0xfff1a8)];

pub(crate) fn paint(path: &Path) -> Result {
    let mut encoder = png::Encoder::new(File::create(path)?, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(FRAMES.into(), 0)?;
    encoder.set_frame_delay(1, FRAMES_A_SECOND)?;
    let mut writer = encoder.write_header()?;
    for frame in 0..FRAMES {
        let phase = TAU * f32::from(frame) / f32::from(FRAMES);
        writer.write_image_data(Image::from_fn(SIZE, |x, y| smoothed(x, y, phase))?.as_rgba())?;
    }
    Ok(writer.finish()?)
}

fn smoothed(x: u32, y: u32, phase: f32) -> Color {
    let place = |pixel: u32, sample: u32| pixel as f32 + (sample as f32 + 0.5) / SAMPLES as f32;
    let samples = (0..SAMPLES.pow(2)).map(|n| Vec2::new(place(x, n % SAMPLES) - 32.0, 74.0 - place(y, n / SAMPLES)));
    let colors = samples.filter_map(|point| flame(point, phase).or_else(|| logs(point)));
    let (mean, count) = colors
        .fold((Color::TRANSPARENT, 0.0), |(mean, count), color| (mean.lerp(color, 1.0 / (count + 1.0)), count + 1.0));
    mean.with_alpha(count / SAMPLES.pow(2) as f32)
}

/// `point` is from the foot of the fire, with y up.
fn flame(point: Vec2, phase: f32) -> Option<Color> {
    let in_tongue = |size: f32, (lean, height, lag): (f32, f32, f32)| {
        let rise = (point.y - 9.0 * (1.0 - size)) / (size * height * (1.0 + 0.1 * (2.0 * phase + lag).sin()));
        let spine = size * rise * (lean + 4.0 * (5.0 * rise - phase + lag).sin());
        (0.0..1.0).contains(&rise) && (point.x - spine).abs() < size * 44.0 * rise.sqrt() * (1.0 - rise).powf(1.2)
    };
    let tongues = [(0.0, 64.0, 0.0), (-17.0, 42.0, 2.0), (17.0, 47.0, 4.0)];
    let innermost = FLAMES.into_iter().rfind(|&(size, _)| tongues.into_iter().any(|tongue| in_tongue(size, tongue)));
    innermost.map(|(_, color)| Color::hex(color))
}

fn logs(point: Vec2) -> Option<Color> {
    [0.24, -0.24].into_iter().find_map(|tilt| {
        let along = Vec2::from_angle(tilt).rotate(point + Vec2::Y);
        match Vec2::new((along.x.abs() - 23.0).max(0.0), along.y).length() {
            ..4.5 => Some(Color::hex(0x96602f).lerp(OUTLINE, 0.25 - 0.06 * along.y)),
            ..6.2 => Some(OUTLINE),
            _ => None,
        }
    })
}
