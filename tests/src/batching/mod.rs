//! Immediate mode, and the textures that load by key.

mod drawing;
mod files;
mod lifetimes;
mod random_batches;

use spriggan::{FrameStats, Picture, PixelSize};

use crate::support::*;

/// A batch with a target and a renderer that last from frame to frame.
struct Easel {
    gpu: Gpu,
    target: RenderTexture,
    renderer: BatchRenderer,
    batch: Batch,
}

impl Easel {
    fn new(gpu: &Gpu, size: impl PixelSize, textures: Textures) -> Self {
        let (target, batch) = (RenderTexture::new(size), Batch::with_textures(textures));
        Self { gpu: gpu.clone(), target, renderer: BatchRenderer::new(), batch }
    }

    fn textures(&mut self) -> &mut Textures {
        self.batch.textures_mut()
    }

    #[track_caller]
    fn frame(&mut self) -> FrameStats {
        let stats = self.gpu.render(&self.target, |frame| frame.draw(&mut self.renderer, &mut self.batch)).unwrap();
        self.gpu.wait().unwrap();
        stats
    }

    #[track_caller]
    fn image(&mut self) -> Image {
        self.frame();
        self.gpu.read_image(&self.target).unwrap()
    }

    #[track_caller]
    fn draw(&mut self, sprites: impl IntoIterator<Item = impl Batched>) -> Image {
        self.batch.clear();
        self.batch.extend(sprites).unwrap();
        self.image()
    }

    /// The colour that each picture has, side by side.
    #[track_caller]
    fn colors(&mut self, pictures: impl IntoIterator<Item = impl Picture>) -> Vec<Color> {
        let image = self.draw(pictures.into_iter().zip(0..).map(|(picture, x)| cell(picture, x)));
        image.pixels()[..self.batch.len()].to_vec()
    }
}

/// A picture squeezed into one pixel of the top row.
fn cell<F>(picture: F, x: u32) -> Sprite<Vec2, F> {
    Sprite::new(picture).at([x as f32, 0.0]).size(Vec2::ONE).pivot(Vec2::ZERO)
}

fn given<const N: usize>(textures: &mut Textures, images: [Image; N]) -> [Texture; N] {
    let mut number = 0;
    images.map(|image| {
        number += 1;
        textures.replace(&number.to_string(), image).unwrap();
        Texture::new(number.to_string())
    })
}
