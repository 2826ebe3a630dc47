//! The `overdraw` workload: large sprites at random depths, about fifty deep.

use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{measure::Contender, workload};

const SIZE: f32 = 32.0;

pub(crate) struct Heap {
    layer: Layer,
    renderer: SpriteRenderer,
}

impl Heap {
    pub(crate) fn new(count: u32, order: ZOrder) -> Result<Self> {
        let (atlas, mut random) = (Atlas::new(), fastrand::Rng::with_seed(2));
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([SIZE; 2]);
        let mut layer = Layer::new(&atlas);
        layer.extend(workload::sprites(count).map(|(position, _)| disc.at(position).z(random.f32() * 1000.0)))?;
        layer.enable_z_order(order)?;
        // So that the orders alone are compared.
        layer.set_culling(Culling::Never);
        Ok(Self { layer, renderer: SpriteRenderer::new() })
    }
}

impl Contender for Heap {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }
}
