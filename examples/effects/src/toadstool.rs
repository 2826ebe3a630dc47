//! Pixel art with a palette.

use spriggan::{Result, prelude::*};

/// A digit is a column of the palette.
const PICTURE: [&[u8; 16]; 16] = [
    b"................",
    b".....000000.....",
    b"...0022331100...",
    b"..022233311110..",
    b".02221111113310.",
    b".02331111113310.",
    b"0123311111111140",
    b"0111111331111440",
    b"0441111331144440",
    b".04444444444440.",
    b"..000666666000..",
    b"....05055050....",
    b"....05055050....",
    b"....05555560....",
    b"....05556660....",
    b".....000000.....",
];

/// The line, the cap, its light, its spots, its shade, the stalk, and its shade.
const PALETTE: [[u32; 7]; 4] = [
    [0x35211f, 0xd8403a, 0xf07a5a, 0xfff3d6, 0x9c2a34, 0xf2dfb8, 0xc9ab84],
    [0x1c2340, 0x3f7fe0, 0x7ab8ff, 0xe6f7ff, 0x2c4fa8, 0xdfe8f2, 0xa3b4cf],
    [0x2a1836, 0x9a4fd0, 0xc98af0, 0xd6ff8a, 0x642f9a, 0xe8dcf0, 0xb39cc7],
    [0x3a2a10, 0xf0b428, 0xffe27a, 0xffffff, 0xc07a1c, 0xfff0c8, 0xd9bc80],
];

pub(crate) fn add_to(atlas: &Atlas) -> Result<(FrameId, Palette)> {
    let picture = Image::from_fn([16, 16], |x, y| match PICTURE[y as usize][x as usize] {
        b'.' => Color::TRANSPARENT,
        digit => Color::hex(PALETTE[0][usize::from(digit - b'0')]),
    })?;
    let palette = Image::from_fn([7, 4], |x, y| Color::hex(PALETTE[y as usize][x as usize]))?;
    Ok((atlas.add_image(picture)?, Palette::new(palette)?))
}
