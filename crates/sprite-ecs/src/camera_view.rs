use spriggan_engine_core::{Color, Frame, Lend, LendMut, PassInfo, PassOptions, RenderingContext, UVec2, Vec2, wgpu};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_batch::{Batch, BatchRenderer};
use spriggan_sprite_pipeline::DrawError;
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;

/// What one camera draws: its background, and then the sprites.
#[derive(Debug, Default)]
pub(crate) struct CameraView {
    pub(crate) sprites: BatchRenderer,
    pub(crate) background: Option<Color>,
    /// A rectangle, because a pass can clear only the whole of its target.
    backdrop: Option<(SpriteRenderer, Layer)>,
}

impl RenderingContext for CameraView {
    type Item = Batch;
    type Error = DrawError;

    /// Only a camera with a texture has a pass of its own.
    fn describe_pass(&mut self, _: UVec2, _: &dyn Lend<Batch>) -> PassOptions {
        PassOptions::default().clear(Color::TRANSPARENT)
    }

    fn prepare(&mut self, frame: &mut Frame<'_>, pass: &PassInfo, batch: impl LendMut<Batch>) -> Result<(), DrawError> {
        self.backdrop.take_if(|_| self.background.is_none());
        if let Some(color) = self.background {
            let (renderer, layer) =
                self.backdrop.get_or_insert_with(|| (SpriteRenderer::hud(), Layer::new(&Atlas::new())));
            renderer.set_clip(self.sprites.viewport());
            layer.clear();
            layer.add(Sprite::rect(Vec2::ZERO, pass.size.as_vec2(), color))?;
            renderer.prepare(frame, pass, layer)?;
        }
        self.sprites.prepare(frame, pass, batch)
    }

    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.backdrop.iter().for_each(|(renderer, _)| renderer.render(pass));
        self.sprites.render(pass);
    }
}
