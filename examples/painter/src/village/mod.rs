mod cast;
mod ground;
mod houses;
mod interface;
mod map;
mod props;

use std::{fs, path::Path};

use spriggan::Result;

pub(crate) use self::interface::font;
use crate::canvas::in_grid;

pub(crate) fn paint(folder: &Path) -> Result {
    let (letters, font) = font()?;
    for (name, picture) in [
        ("ground", in_grid(&ground::tiles()?, 16)?),
        ("props", in_grid(&props::all()?, 8)?),
        ("houses", in_grid(&houses::all()?, 3)?),
        ("props_glow", in_grid(&props::glows()?, 8)?),
        ("houses_glow", in_grid(&houses::glows()?, 3)?),
        ("cast", in_grid(&cast::frames()?, 16)?),
        ("slash", in_grid(&interface::slash()?, 4)?),
        ("panel", interface::panel()?),
        ("font", letters),
    ] {
        picture.save_png(folder.join(name).with_extension("png"))?;
    }
    fs::write(folder.join("font.fnt"), font)?;
    Ok(fs::write(folder.join("village.tmx"), map::tmx())?)
}
