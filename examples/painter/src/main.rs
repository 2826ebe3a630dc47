//! Paints the files in `dungeon/scene/`, `village/art/`, `platformer/art/` and `animation/art/`. They are the project's
//! own and under its licence, but for the letters of the fonts, which are those of the `font8x8` crate.

mod campfire;
mod canvas;
mod dungeon;
mod model;
mod platformer;
mod village;

use std::path::Path;

fn main() -> spriggan::Result {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    campfire::paint(&examples.join("animation/art/campfire.png"))?;
    dungeon::paint(&examples.join("dungeon/scene"))?;
    platformer::paint(&examples.join("platformer/art"))?;
    village::paint(&examples.join("village/art"))
}
