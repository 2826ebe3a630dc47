//! The files in `art/`, compiled in.

use spriggan::{Result, prelude::*};

const PICTURES: &[(&str, &[u8])] = &[
    ("backdrop.png", include_bytes!("../art/backdrop.png")),
    ("cast.png", include_bytes!("../art/cast.png")),
    ("font.png", include_bytes!("../art/font.png")),
    ("tiles.png", include_bytes!("../art/tiles.png")),
];

pub(crate) struct Art {
    pub(crate) atlas: Atlas,
    pub(crate) cast: Sheet,
    pub(crate) font: Font,
    pub(crate) world: MapFile,
}

impl Art {
    pub(crate) fn read() -> Result<Self> {
        let (atlas, files) = (Atlas::with_sampling(Sampling::NEAREST), &mut Files::embedded(PICTURES));
        Ok(Self {
            cast: sheet::read_into(&atlas, "cast.json", include_bytes!("../art/cast.json"), files)?,
            font: Font::read_bitmap(&atlas, include_bytes!("../art/font.fnt"), files)?,
            world: MapFile::read(&atlas, "night.ldtk", include_bytes!("../art/night.ldtk"), files)?,
            atlas,
        })
    }
}
