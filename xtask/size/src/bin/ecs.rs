//! A hecs world.

use spriggan_engine_core::{Gpu, Image, PixelRect};
use spriggan_size::{FRAME_SIDE, PAGE_SIZE, PICTURE_SIDE, Placement, Result, SPRITES, page, print};
use spriggan_sprite_atlas::Sampling;
use spriggan_sprite_batch::{Texture, Textures};
use spriggan_sprite_ecs::{Position, Rotation, Scale, SpriteBundle, Tint, WorldRenderer, hecs::World};

pub(crate) fn main() -> Result {
    let mut renderer = WorldRenderer::with_textures(Textures::new().with_sampling(Sampling::NEAREST));
    renderer.textures_mut().replace("page", Image::from_rgba(PAGE_SIZE, page())?)?;
    let mut world = World::new();
    for Placement { position, scale, rotation, frame, tint } in SPRITES {
        let texture = Texture::new("page").with_frame(PixelRect::new([frame as u32 * FRAME_SIDE, 0], [FRAME_SIDE; 2]));
        let placed = SpriteBundle::new(texture).with(Position(position.into())).with(Rotation(rotation));
        placed.with(Scale::new(scale, scale)).with(Tint(tint.into())).spawn(&mut world);
    }
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut renderer, &mut world))?.as_rgba())
}
