use spriggan_engine_core::{Frame, LendMut, PassInfo, PixelRect, UVec2, wgpu};
use spriggan_sprite_2d::{LayerSlots, Screen};
use spriggan_sprite_pipeline::{DrawError, DrawSpec, QuadDraw};

use crate::view_uniform::ViewUniform;

/// What a renderer has prepared.
#[derive(Debug, Default)]
pub(crate) struct DrawList {
    /// One for each layer, as they were lent, so that a layer finds its own uniforms again next frame.
    draws: Vec<QuadDraw>,
    /// The order of each, and its index, from back to front.
    sequence: Vec<(i32, usize)>,
    scissor: Option<PixelRect>,
    target_size: UVec2,
}

impl DrawList {
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        screen: &Screen,
        layers: &mut dyn LendMut<LayerSlots>,
    ) -> Result<(), DrawError> {
        let whole = PixelRect::new(UVec2::ZERO, pass.size);
        (self.scissor, self.target_size) = (screen.scissor().map(|rect| rect.intersection(whole)), pass.size);
        self.sequence.clear();

        let mut result = Ok(());
        if !self.scissor.unwrap_or(whole).is_empty() {
            layers.lend_mut(&mut |layer| {
                if result.is_ok() {
                    result = self.prepare_layer(frame, pass, screen, layer);
                }
            });
        }
        if result.is_err() {
            self.sequence.clear();
        }
        self.draws[self.sequence.len()..].iter_mut().for_each(QuadDraw::release);
        result
    }

    fn prepare_layer(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        screen: &Screen,
        layer: &mut LayerSlots,
    ) -> Result<(), DrawError> {
        let index = self.sequence.len();
        self.sequence.insert(self.sequence.partition_point(|&(order, _)| order <= layer.order), (layer.order, index));
        if index == self.draws.len() {
            self.draws.push(QuadDraw::default());
        }
        let Some(view) = ViewUniform::new(&layer.family, screen, pass.size).filter(|_| layer.is_drawn()) else {
            self.draws[index].release();
            return Ok(());
        };
        let order = layer.prepare_order(frame)?;
        let spec = DrawSpec::new(spriggan_shaders::PLACE_FLAT, bytemuck::bytes_of(&view));
        self.draws[index].prepare(frame, pass, layer, &spec.pivot(layer.family.pivot).order(order.as_ref()))
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        let scissor = self.scissor.filter(|_| !self.sequence.is_empty());
        if let Some(PixelRect { origin, size }) = scissor {
            pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        }
        for &(_, index) in &self.sequence {
            self.draws[index].render(pass);
        }
        if scissor.is_some() {
            pass.set_scissor_rect(0, 0, self.target_size.x, self.target_size.y);
        }
    }
}
