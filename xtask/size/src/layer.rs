use spriggan_engine_core::{Color, Image, PixelRect};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, Grid, Sampling};
use spriggan_sprite_store::Sprite;

use crate::{FRAME_SIDE, PAGE_SIZE, Placement, Result, SPRITES, page};

/// The picture, as a layer.
pub fn layer() -> Result<Layer> {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sheet = atlas.add_grid(Image::from_rgba(PAGE_SIZE, page())?, Grid::new([FRAME_SIDE; 2]))?;
    let mut layer = Layer::new(&atlas);
    for Placement { position, scale, rotation, frame, tint: [r, g, b, a] } in SPRITES {
        let sprite = Sprite::new(sheet.frame(frame)?).at(position).scale(scale).rotation(rotation);
        layer.add(sprite.tint(Color::rgba(r, g, b, a)))?;
    }
    Ok(layer)
}

/// The same picture, with each sprite's frame on a page of its own.
pub fn layer_of_pages() -> Result<Layer> {
    let (atlas, page) = (Atlas::with_sampling(Sampling::NEAREST), Image::from_rgba(PAGE_SIZE, page())?);
    let mut layer = Layer::new(&atlas);
    for Placement { position, scale, rotation, frame, tint: [r, g, b, a] } in SPRITES {
        let own = atlas.add_image(page.cropped(PixelRect::new([frame as u32 * FRAME_SIDE, 0], [FRAME_SIDE; 2])))?;
        layer.add(Sprite::new(own).at(position).scale(scale).rotation(rotation).tint(Color::rgba(r, g, b, a)))?;
    }
    Ok(layer)
}
