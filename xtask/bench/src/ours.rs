use spriggan::{FrameStats, prelude::*};

use crate::{
    measure::Contender,
    workload::{self, SPRITE_SIZE, Workload},
};

/// The workload as a user of Spriggan would write it.
pub(crate) struct Ours {
    workload: Workload,
    layer: Layer<Vec2>,
    renderer: SpriteRenderer,
}

impl Ours {
    pub(crate) fn new(workload: Workload, count: u32) -> spriggan::Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([SPRITE_SIZE; 2]);
        let mut layer = Layer::with_data(&atlas);
        layer.extend_with(workload::sprites(count).map(|(position, velocity)| (disc.at(position), velocity)))?;
        if workload == Workload::Ysort {
            layer.enable_y_sort(YSort::default())?;
        }
        Ok(Self { workload, layer, renderer: SpriteRenderer::new() })
    }
}

impl Contender for Ours {
    fn submit_frame(&mut self, gpu: &Gpu, target: &spriggan::Target) -> spriggan::Result<FrameStats> {
        let ColumnsMut { mut positions, data, .. } = self.layer.columns_mut();
        self.workload.simulate(&mut positions, data);
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }
}
