//! Worlds of entities.

mod cameras;
mod components;
mod random_worlds;
mod saving;
mod threads;

use spriggan::{
    FrameStats, PixelSize,
    ecs::{
        hecs::{Entity, World},
        *,
    },
};

use crate::support::*;

/// A world with a camera whose top left is the origin.
struct Stage {
    gpu: Gpu,
    target: RenderTexture,
    renderer: WorldRenderer,
    world: World,
    camera: Entity,
}

impl Stage {
    fn new(gpu: &Gpu, size: impl PixelSize) -> Self {
        let (target, mut world) = (RenderTexture::new(size), World::new());
        let camera = CameraBundle::default().with(Position(target.size().as_vec2() / 2.0)).spawn(&mut world);
        let renderer = WorldRenderer::with_textures(Textures::new().with_sampling(Sampling::NEAREST));
        Self { gpu: gpu.clone(), target, renderer, world, camera }
    }

    fn texture(&mut self, key: &str, image: Image) -> Texture {
        self.renderer.textures_mut().replace(key, image).unwrap();
        Texture::new(key)
    }

    #[track_caller]
    fn frame(&mut self) -> FrameStats {
        let stats = self.gpu.render(&self.target, |frame| frame.draw(&mut self.renderer, &mut self.world)).unwrap();
        self.gpu.wait().unwrap();
        stats
    }

    #[track_caller]
    fn image(&mut self) -> Image {
        self.frame();
        self.gpu.read_image(&self.target).unwrap()
    }
}

/// One solid pixel.
fn speck(x: f32, y: f32, color: Color) -> SpriteBundle {
    SpriteBundle::new(FrameId::SOLID).with(Position::new(x, y)).with(Pivot(Vec2::ZERO)).with(Tint(color))
}
