use spriggan_billboard::Billboards;
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_atlas::{Atlas, Grid, Sampling};
use spriggan_sprite_store::Sprite;

use crate::{FRAME_SIDE, PAGE_SIZE, Placement, Result, SPRITES, page};

/// The picture's sprites, as billboards.
pub fn billboards() -> Result<Billboards> {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sheet = atlas.add_grid(Image::from_rgba(PAGE_SIZE, page())?, Grid::new([FRAME_SIDE; 2]))?;
    let mut system = Billboards::new(&atlas).with_pixels_per_unit(1.0)?;
    for Placement { position: [x, y], scale, rotation, frame, tint: [r, g, b, a] } in SPRITES {
        let billboard =
            Sprite::new(sheet.frame(frame)?).at([x, -y, 0.0].map(f64::from)).scale(scale).rotation(rotation);
        system.add(billboard.tint(Color::rgba(r, g, b, a)))?;
    }
    Ok(system)
}
