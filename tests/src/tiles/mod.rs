//! Tile maps, and the files of their editors.

mod drawing;
mod gameplay;
mod ldtk;
mod ldtk_pictures;
mod tiled;
mod tiled_forms;
mod tiled_versions;
mod worlds;

use spriggan::map::{Files, IVec2, Level, MapError, MapFile};

use crate::support::*;

const COLORS: [Color; 4] = [RED, GREEN, BLUE, YELLOW];

/// Reads `map`, beside the texts `others`. Its `tiles.png` is a row of four 2x2 tiles, in [`COLORS`].
fn read(atlas: &Atlas, map: impl AsRef<[u8]>, others: &[(&str, &str)]) -> Result<MapFile, MapError> {
    let tiles = paint([8, 2], |x, _| COLORS[x as usize / 2]).encode_png().unwrap();
    let file = |name: &str| match others.iter().find(|other| other.0 == name) {
        Some((_, text)) => Ok(text.as_bytes().to_vec()),
        None => (name == "tiles.png").then(|| tiles.clone()).ok_or("there is no such file"),
    };
    MapFile::read(atlas, "map", map.as_ref(), &mut Files::from_fn(file))
}

fn level_of(map: &str, others: &[(&str, &str)]) -> Level {
    read(&Atlas::with_sampling(Sampling::NEAREST), map, others).unwrap().levels.remove(0)
}

pub(crate) fn export(level: &mut Level) -> Image {
    level.show_flat(level.bounds).unwrap();
    let mut renderer = SpriteRenderer::new().with_camera(View::at(level.bounds.min));
    draw_with(&mut renderer, level.bounds.size().as_uvec2(), level)
}

/// Each map that survives its damage is shown too. Returns how many that was.
fn survivors_of_damage(map: &str, others: &[(&str, &str)]) -> usize {
    let mut random = fastrand::Rng::with_seed(7);
    let files = (0..1000).filter_map(|_| read(&Atlas::new(), damaged(map, &mut random), others).ok());
    files.filter_map(|mut file| file.levels[0].show(Rect::from_corners([0.0; 2], [20.0; 2])).ok()).count()
}
