use std::convert::identity;

use spriggan_engine_core::{Color, DrawSlot, Frame, Lend, LendMut, PassInfo, Scissor, wgpu};
use spriggan_sprite_2d::{DepthBuffer, LayerSlots, Screen};
use spriggan_sprite_pipeline::DrawError;
use spriggan_sprite_store::Stacking;

use crate::{
    Drawable, FlatView, LayerView,
    drawable::OwnDrawable,
    flat_view::DEPTH_STEPS,
    sprites::{SpriteDraw, Sprites, depth_steps},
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

/// One layer in one view.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "groups"), expect(unreachable_pub, reason = "groups draw layers with it"))]
pub struct LayerDraw {
    /// How many depths it needs, and the first that it was given. Later layers get nearer ones, so that a layer's
    /// order outranks any z.
    steps: usize,
    first_step: usize,
    slot: DrawSlot,
}

#[cfg_attr(not(feature = "groups"), expect(unreachable_pub, reason = "groups draw layers with it"))]
impl LayerDraw {
    /// Gets ready to draw `layer` through `screen`, and then wherever `moved` puts that.
    pub fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        (screen, moved): (&Screen, impl FnOnce(FlatView) -> FlatView),
        layer: &mut LayerSlots,
    ) -> Result<(), DrawError> {
        if matches!(layer.family.depth_buffer, Some(DepthBuffer::Hosted(_))) {
            return Err(DrawError::DepthHosted);
        }
        // Even one that draws nothing lets go of art.
        layer.sync_with_atlas();
        let Some(flat) = FlatView::new(&layer.family, screen, pass).filter(|_| layer.visible) else {
            self.release();
            return Ok(());
        };
        let view = LayerView::new(pass, screen, moved(flat).depth_steps(self.first_step, DEPTH_STEPS));
        layer.family.camera_has_z_range = screen.camera.z_range.is_some();

        #[cfg(feature = "lights")]
        if crate::light_source::LitBy::of(layer).is_some() && layer.extension::<OwnDrawable>().is_some() {
            let (wanted, present) = ("light", "a drawable, unless its layer is `Lighting::UNLIT`");
            return Err(spriggan_sprite_store::SpriteError::Conflict { wanted, present }.into());
        }
        let Some(mut own) = layer.extension_mut::<OwnDrawable>().and_then(|own| own.0.take()) else {
            return Sprites.prepare(frame, &view, layer, &mut self.slot);
        };
        let prepared = own.prepare(frame, &view, layer, &mut self.slot);
        if let Some(place) = layer.extension_mut::<OwnDrawable>() {
            place.0 = Some(own);
        }
        prepared
    }

    /// Gives `layer` the depths that it needs after those that are `used`, and counts them among those.
    #[cfg(feature = "groups")]
    pub fn take_depths(&mut self, layer: &LayerSlots, used: &mut usize) -> Result<(), DrawError> {
        (self.steps, self.first_step) = (depth_steps(layer), *used);
        *used += self.steps;
        check_depths(*used)
    }

    /// Draws what was last prepared.
    #[inline]
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(draw) = self.slot.draw() {
            draw.render(pass);
        }
    }

    /// Lets go of the layer.
    pub fn release(&mut self) {
        self.slot.get::<SpriteDraw>().release();
    }
}

impl DrawList {
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        (screen, _): (&Screen, Option<Color>),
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
                    result = draw.prepare(frame, pass, (screen, identity), layer);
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
        check_depths(used)
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if !self.sequence.is_empty() {
            self.scissor
                .around(pass, |pass| self.sequence.iter().for_each(|&(_, index)| self.draws[index].render(pass)));
        }
    }
}

#[inline]
fn check_depths(used: usize) -> Result<(), DrawError> {
    let what = "depth steps (2^20 a cut-out layer, 1 a hybrid sprite)";
    if used > DEPTH_STEPS { Err(DrawError::TooMany { what, count: used, limit: DEPTH_STEPS }) } else { Ok(()) }
}
