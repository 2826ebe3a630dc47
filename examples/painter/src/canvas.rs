//! Painting pixel by pixel.

use std::ops::Range;

use spriggan::{ImageError, prelude::*};

pub(crate) const INK: Color = Color::hex(0x1c1428);

pub(crate) type Painted = Result<Image, ImageError>;

pub(crate) trait Canvas {
    /// Paints the pixels of a box that `color_at` has a colour for. It is given their places in the box.
    fn shade(&mut self, xs: Range<i32>, ys: Range<i32>, color_at: impl FnMut(i32, i32) -> Option<Color>);

    fn fill(&mut self, xs: Range<i32>, ys: Range<i32>, color: u32) {
        self.shade(xs, ys, |_, _| Some(Color::hex(color)));
    }

    /// Paints all of `picture` that is not clear.
    fn stamp(&mut self, picture: &Image, [left, top]: [i32; 2]) {
        let size = picture.size().as_ivec2();
        let color_at = |x, y| picture.pixel([x as u32, y as u32]).filter(|color| color.a > 0);
        self.shade(left..left + size.x, top..top + size.y, color_at);
    }
}

impl Canvas for Image {
    fn shade(&mut self, xs: Range<i32>, ys: Range<i32>, mut color_at: impl FnMut(i32, i32) -> Option<Color>) {
        let width = self.size().x as i32;
        for (x, y) in ys.clone().flat_map(|y| xs.clone().map(move |x| (x, y))) {
            if let Some(color) = self.pixel([x as u32, y as u32]).and(color_at(x - xs.start, y - ys.start)) {
                self.pixels_mut()[(y * width + x) as usize] = color;
            }
        }
    }
}

pub(crate) fn blank(size: [u32; 2]) -> Painted {
    Image::from_fn(size, |_, _| Color::TRANSPARENT)
}

/// A shade of `color`: below zero towards ink, and above towards sunlight.
pub(crate) fn lit(color: u32, light: f32) -> Color {
    Color::hex(color).lerp(if light < 0.0 { INK } else { Color::hex(0xfff4c8) }, light.abs())
}

/// From 0 to 1, and always the same for one place.
pub(crate) fn noise(x: i32, y: i32, seed: u64) -> f32 {
    fastrand::Rng::with_seed(seed << 40 ^ (x as u64) << 20 ^ y as u64).f32()
}

pub(crate) fn outlined(plain: &Image) -> Painted {
    Image::from_fn(plain.size(), |x, y| {
        let filled = |x, y| plain.pixel([x, y]).filter(|color| color.a > 0);
        let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let outline = || beside.into_iter().find_map(|(x, y)| filled(x, y)).map(|color| color.lerp(INK, 0.8));
        filled(x, y).or_else(outline).unwrap_or_default()
    })
}

/// Pictures of one size, by rows.
pub(crate) fn in_grid(cells: &[Image], columns: u32) -> Painted {
    let cell = cells[0].size();
    let mut sheet = blank([cell.x * columns, cell.y * (cells.len() as u32).div_ceil(columns)])?;
    for (picture, number) in cells.iter().zip(0..) {
        sheet.stamp(picture, [number % columns * cell.x, number / columns * cell.y].map(|at| at as i32));
    }
    Ok(sheet)
}
