//! All of Spriggan's part: wrap the host's device, prepare in its encoder, and render in its pass.

use spriggan_engine_core::{Color, DepthInfo, Gpu, PassInfo, RenderingContext};
use spriggan_sprite_2d::{Layer, View};
use spriggan_sprite_atlas::{Atlas, Sheet};
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;

use crate::{
    Result,
    host::{DEPTH_FORMAT, SAMPLES},
};

/// How much of the world shows from the bottom of the window to the top.
const HEIGHT: f32 = 540.0;

pub(crate) struct Sprites {
    gpu: Gpu,
    renderer: SpriteRenderer,
    art: Sheet,
    layer: Layer,
    mascot: usize,
}

impl Sprites {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let atlas = Atlas::new();
        let art =
            spriggan_sprite_sheet::load_into(&atlas, concat!(env!("CARGO_MANIFEST_DIR"), "/../art/woodland.json"))?;
        let moonlit = |name: &str| art.frame(name).map(|frame| Sprite::new(frame).tint(Color::hex(0xa0bcd8)));

        let mut layer = Layer::new(&atlas);
        for name in ["far_trees", "meadow"] {
            let strip = moonlit(name)?;
            layer.extend((-2..=2).map(|tile| strip.at([768.0 * tile as f32, 0.0])))?;
        }
        for (name, x) in [("pine", -380.0), ("bush", -270.0), ("fox", 120.0), ("birch", 370.0), ("mushroom", 290.0)] {
            layer.add(moonlit(name)?.at([x, -36.0]))?;
        }
        let mascot = layer.add(Sprite::new(art.frame("spriggan_0")?).at([0.0, -32.0]))?;
        Ok(Self { gpu: Gpu::from_device(device, queue), renderer: SpriteRenderer::new(), art, layer, mascot })
    }

    /// Uploads what has changed, before the host begins its pass.
    pub(crate) fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        seconds: f32,
    ) -> Result {
        let step = (seconds * 8.0) as usize % 4;
        self.layer.edit(self.mascot)?.set_frame(self.art.frame(format!("spriggan_{step}"))?)?;
        let [width, height] = size.map(|side| side as f32);
        self.renderer.set_camera(View::zoomed(height / HEIGHT).pinned([0.0, 0.0], [width / 2.0, height])?);

        let pass = PassInfo::new(size, format).samples(SAMPLES).depth(DepthInfo::standard(DEPTH_FORMAT));
        self.gpu.record(encoder, |frame| self.renderer.prepare(frame, &pass, &mut self.layer))?;
        Ok(())
    }

    /// Draws over whatever the host has drawn so far.
    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderer.render(pass);
    }
}
