use spriggan_engine_core::{Frame, Lend, LendMut, PassInfo, Scissor, wgpu};
use spriggan_sprite_2d::{LayerSlots, Screen, Stacking};
use spriggan_sprite_pipeline::DrawError;

use crate::{
    flat_view::DEPTH_STEPS,
    layer_draw::{LayerDraw, depth_steps},
};

/// What a renderer has prepared.
#[derive(Debug, Default)]
pub(crate) struct DrawList {
    /// One for each layer, as they were lent, so that a layer finds its own uniforms again next frame.
    draws: Vec<LayerDraw>,
    /// The order of each, and its index, from back to front.
    sequence: Vec<(i32, usize)>,
    scissor: Scissor,
}

impl DrawList {
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        screen: &Screen,
        layers: &mut dyn LendMut<LayerSlots>,
    ) -> Result<(), DrawError> {
        self.scissor = Scissor::new(screen.scissor(), pass.size);
        self.sequence.clear();

        let mut result = Ok(());
        if !self.scissor.is_empty() {
            result = self.arrange(layers);
            let mut draws = self.draws.iter_mut();
            layers.lend_mut(&mut |layer| {
                if let (Ok(()), Some(draw)) = (&result, draws.next()) {
                    result = draw.prepare(frame, pass, screen, layer);
                }
            });
        }
        if result.is_err() {
            self.sequence.clear();
        }
        self.draws[self.sequence.len()..].iter_mut().for_each(LayerDraw::release);
        result
    }

    /// Puts the layers in order, and shares out the depth buffer among those that use it.
    fn arrange(&mut self, layers: &dyn Lend<LayerSlots>) -> Result<(), DrawError> {
        let mut stacking = Stacking::default();
        layers.lend(&mut |layer| {
            let (index, own) = (self.sequence.len(), stacking.next(layer));
            let behind = self.sequence.partition_point(|&(order, _)| order <= own);
            self.sequence.insert(behind, (own, index));
            if index == self.draws.len() {
                self.draws.push(LayerDraw::default());
            }
            self.draws[index].steps = depth_steps(layer);
        });
        let mut used = 0;
        for &(_, index) in &self.sequence {
            self.draws[index].first_step = used;
            used += self.draws[index].steps;
        }
        DrawError::check_count("depth steps (2^20 a cut-out layer, 1 a hybrid sprite)", used, DEPTH_STEPS)
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if !self.sequence.is_empty() {
            self.scissor
                .around(pass, |pass| self.sequence.iter().for_each(|&(_, index)| self.draws[index].render(pass)));
        }
    }
}
