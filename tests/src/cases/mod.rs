//! The folders of `tests/cases`. Each is a small file of a kind that real games have.

mod fonts;
mod maps;
mod sheets;

use std::path::{Path, PathBuf};

use crate::support::*;

fn case(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(path)
}

/// A row of four 8x8 tiles, which most of them have.
fn tiles() -> Image {
    Image::open(case("tiled-world/tiles.png")).unwrap()
}

fn tile(number: u32) -> Image {
    cropped(&tiles(), PixelRect::new([8 * number, 0], [8, 8]))
}
