//! The files in `art/`. They load in the background, and again whenever one is saved.

use spriggan::{Result, prelude::*};

/// Where each file arrives.
pub(crate) struct Sources {
    pub(crate) level: Asset<Level>,
    pub(crate) font: Asset<Font>,
    panel: Asset<FrameId>,
    slash: Asset<Sheet>,
    cast: Asset<Sheet>,
}

impl Sources {
    pub(crate) fn request(assets: &mut Assets) -> Self {
        Self {
            level: assets.level("village.tmx"),
            font: assets.font("font.fnt"),
            panel: assets.image("panel.png"),
            slash: assets.grid("slash.png", Grid::new([48, 48])),
            cast: assets.grid("cast.png", Grid::new([24, 36]).pivot([0.5, 32.0 / 36.0])),
        }
    }
}

pub(crate) struct Art {
    pub(crate) atlas: Atlas,
    pub(crate) font: Font,
    pub(crate) panel: FrameId,
    pub(crate) slash: (FrameId, ClipId),
    pub(crate) cast: Sheet,
}

impl Art {
    pub(crate) fn take(atlas: &Atlas, sources: &Sources) -> Result<Self> {
        let slash = sources.slash.require()?;
        Ok(Self {
            atlas: atlas.clone(),
            font: sources.font.require()?,
            panel: sources.panel.require()?,
            slash: (slash.frame(0)?, atlas.add_clip(Clip::new(slash.frames()).fps(24.0))?),
            cast: sources.cast.require()?,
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
