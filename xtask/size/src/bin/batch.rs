//! A batch of named textures.

use spriggan_engine_core::{Gpu, Image, PixelRect};
use spriggan_size::{FRAME_SIDE, PAGE_SIZE, PICTURE_SIDE, Placement, Result, SPRITES, page, print};
use spriggan_sprite_atlas::Sampling;
use spriggan_sprite_batch::{Batch, BatchRenderer, Texture, Textures};
use spriggan_sprite_store::Sprite;

fn main() -> Result {
    let mut batch = Batch::with_textures(Textures::new().with_sampling(Sampling::NEAREST));
    batch.textures_mut().replace("page", Image::from_rgba(PAGE_SIZE, page())?)?;
    for Placement { position, scale, rotation, frame, tint } in SPRITES {
        let texture = Texture::new("page").with_frame(PixelRect::new([frame as u32 * FRAME_SIDE, 0], [FRAME_SIDE; 2]));
        batch.push(Sprite::new(texture).at(position).scale(scale).rotation(rotation).tint(tint))?;
    }
    let mut renderer = BatchRenderer::new();
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, &mut batch))?.as_rgba())
}
