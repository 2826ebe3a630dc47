//! What the programs in `bin/` share: one picture, described without Spriggan so that bare wgpu can draw it too.

#[cfg(feature = "billboard")]
mod billboards;
#[cfg(all(feature = "2d", not(target_arch = "wasm32")))]
mod headless;
#[cfg(feature = "2d")]
mod layer;

use std::{
    error::Error,
    f32::consts::{FRAC_PI_2, PI},
    io::{self, Write},
};

#[cfg(feature = "billboard")]
pub use crate::billboards::billboards;
#[cfg(all(feature = "2d", not(target_arch = "wasm32")))]
pub use crate::headless::{print_drawn, print_drawn_on};
#[cfg(feature = "2d")]
pub use crate::layer::{layer, layer_of_pages};

/// What every program's `main` returns.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The picture's width and height.
pub const PICTURE_SIDE: u32 = 64;
/// The width and height of a frame. The page is one row of frames.
pub const FRAME_SIDE: u32 = 8;
/// The page's width and height.
pub const PAGE_SIZE: [u32; 2] = [4 * FRAME_SIDE, FRAME_SIDE];

/// One sprite of the picture.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Where its centre is, in pixels from the top left.
    pub position: [f32; 2],
    /// Pixels for each texel.
    pub scale: f32,
    /// Radians, clockwise.
    pub rotation: f32,
    /// Which frame it shows.
    pub frame: usize,
    /// Straight RGBA.
    pub tint: [u8; 4],
}

/// The sprites, from back to front, on black. Their edges lie between pixels, so that rounding cannot move one.
pub const SPRITES: [Placement; 4] = [
    Placement { position: [20.0, 20.0], scale: 4.0, rotation: 0.0, frame: 0, tint: [255, 255, 255, 255] },
    Placement { position: [44.0, 24.0], scale: 3.0, rotation: FRAC_PI_2, frame: 1, tint: [255, 200, 80, 255] },
    Placement { position: [32.0, 40.0], scale: 5.0, rotation: PI, frame: 2, tint: [120, 255, 255, 160] },
    Placement { position: [54.0, 54.0], scale: 2.0, rotation: 0.0, frame: 3, tint: [255, 255, 255, 255] },
];

/// The page, as straight RGBA. No two texels are alike, so a wrong frame, turn or flip shows.
pub fn page() -> Vec<u8> {
    let [width, height] = PAGE_SIZE.map(|side| side as u8);
    (0..height).flat_map(|y| (0..width).flat_map(move |x| [x * 8, y * 32, 200, 255 - x % 8 * 24])).collect()
}

/// Hands the picture to the size check.
pub fn print(rgba: &[u8]) -> Result {
    Ok(io::stdout().write_all(rgba)?)
}
