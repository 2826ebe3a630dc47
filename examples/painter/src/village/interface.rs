//! The panel, the font and the sword's arc.

use font8x8::legacy::BASIC_LEGACY;
use spriggan::{ImageError, prelude::*};

use crate::canvas::{INK, Painted, in_grid, lit};

/// Its borders are six pixels.
pub(super) fn panel() -> Painted {
    Image::from_fn([16, 16], |x, y| {
        let (across, down) = (x.min(15 - x), y.min(15 - y));
        match across.min(down).min((across + down).saturating_sub(1)) {
            _ if across + down < 2 => Color::TRANSPARENT,
            0 | 3 => INK,
            _ if across.max(down) < 4 => Color::hex(0xffd868),
            1 => lit(0xb07c48, if y < 8 { 0.35 } else { -0.2 }),
            2 => Color::hex(0xb07c48),
            _ => Color::hex(0x30284c).with_alpha(0.92),
        }
    })
}

/// A page of outlined letters, and the BMFont file that describes it.
pub(crate) fn font() -> Result<(Image, String), ImageError> {
    let mut text = "info face=village size=8\ncommon lineHeight=11 base=8\npage id=0 file=font.png\n".to_owned();
    let mut cells = Vec::new();
    for (number, rows) in BASIC_LEGACY[32..127].iter().enumerate() {
        let inked = rows.iter().fold(0, |all, row| all | row);
        let (left, width) =
            if inked == 0 { (0, 3) } else { (inked.trailing_zeros(), inked.ilog2() + 1 - inked.trailing_zeros()) };
        let is_set = |x: u32, y: u32| {
            (1..9).contains(&x) && (1..9).contains(&y) && rows[y as usize - 1] >> left >> (x - 1) & 1 == 1
        };
        cells.push(Image::from_fn([10, 10], |x, y| match is_set(x, y) {
            true => Color::WHITE,
            false if (0..9).any(|near| is_set((x + near % 3).wrapping_sub(1), (y + near / 3).wrapping_sub(1))) => INK,
            false => Color::TRANSPARENT,
        })?);
        let (id, x, y) = (number + 32, number % 16 * 10, number / 16 * 10);
        text += &format!(
            "char id={id} x={x} y={y} width={} height=10 xoffset=-1 yoffset=0 xadvance={}\n",
            width + 2,
            width + 1
        );
    }
    Ok((in_grid(&cells, 16)?, text))
}

/// Four steps of a swing to the right.
pub(super) fn slash() -> Result<Vec<Image>, ImageError> {
    let step = |step: u8| {
        Image::from_fn([48, 48], |x, y| {
            let from_middle = Vec2::new(x as f32, y as f32) - 23.5;
            let behind_tip = -0.2 + 0.6 * f32::from(step) - from_middle.to_angle();
            let thickness = (1.4 - from_middle.to_angle().abs()).min(1.0) * (8.0 - 4.0 * behind_tip);
            match 22.0 - from_middle.length() {
                inside if !(0.0..=2.0).contains(&behind_tip) || !(0.0..thickness).contains(&inside) => {
                    Color::TRANSPARENT
                }
                ..2.5 => Color::WHITE,
                _ => Color::hex(0xa8e0ff),
            }
        })
    };
    (0..4).map(step).collect()
}
