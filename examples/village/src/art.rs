//! The files in `art/`. They are compiled in, so the game runs wherever it is copied.

use spriggan::{Result, map::MapFile, prelude::*};

const FILES: &[(&str, &[u8])] = &[
    ("ground.png", include_bytes!("../art/ground.png")),
    ("props.png", include_bytes!("../art/props.png")),
    ("houses.png", include_bytes!("../art/houses.png")),
    ("cast.png", include_bytes!("../art/cast.png")),
    ("slash.png", include_bytes!("../art/slash.png")),
    ("panel.png", include_bytes!("../art/panel.png")),
    ("font.png", include_bytes!("../art/font.png")),
];

pub(crate) fn level(atlas: &Atlas) -> Result<Level> {
    let map = include_bytes!("../art/village.tmx");
    Ok(MapFile::read(atlas, "village.tmx", map, &mut Files::embedded(FILES))?.levels.remove(0))
}

pub(crate) struct Art {
    pub(crate) atlas: Atlas,
    pub(crate) font: Font,
    pub(crate) panel: FrameId,
    pub(crate) slash: (FrameId, ClipId),
    pub(crate) cast: Sheet,
}

impl Art {
    pub(crate) fn load(atlas: &Atlas) -> Result<Self> {
        let files = &mut Files::embedded(FILES);
        let slash = atlas.add_grid(files.image("slash.png")?, Grid::new([48, 48]))?;
        Ok(Self {
            atlas: atlas.clone(),
            font: Font::read_bitmap(atlas, include_bytes!("../art/font.fnt"), files)?,
            panel: atlas.add_image(files.image("panel.png")?)?,
            slash: (slash.frame(0)?, atlas.add_clip(Clip::new(slash.frames()).fps(24.0))?),
            cast: atlas.add_grid(files.image("cast.png")?, Grid::new([24, 36]).pivot([0.5, 32.0 / 36.0]))?,
        })
    }

    /// A character's walks: down, left, up and right.
    pub(crate) fn walks(&self, class: &str) -> Result<[ClipId; 4]> {
        let rows = ["hero", "baker", "farmer", "elder", "slime", "hen"];
        let row = rows.iter().position(|&known| known == class).ok_or_else(|| format!("there is no {class:?}"))?;
        let walk = |way: usize| {
            let first = 16 * row + 4 * way;
            self.atlas.add_clip(Clip::new(self.cast.range(first..=first + 3)?).fps(8.0))
        };
        Ok([walk(0)?, walk(1)?, walk(2)?, walk(3)?])
    }
}
