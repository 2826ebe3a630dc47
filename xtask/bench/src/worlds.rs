//! Sorted worlds that are mostly out of view, to set culling against none.

use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    cloud,
    measure::Contender,
    workload::{self, SPRITE_SIZE, WORLD_SPREAD, Workload},
};

/// A y-sorted world in which every hundredth sprite walks.
pub(crate) struct Town {
    layer: Layer,
    renderer: SpriteRenderer,
    frame: u32,
}

impl Town {
    pub(crate) fn new(count: u32, culling: Culling) -> Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([SPRITE_SIZE; 2]);
        let mut layer = Layer::new(&atlas);
        layer.extend(Workload::World.sprites(count).map(|(position, _)| disc.at(position)))?;
        layer.enable_y_sort(YSort::default())?;
        layer.set_culling(culling);
        Ok(Self { layer, renderer: SpriteRenderer::new(), frame: 0 })
    }
}

impl Contender for Town {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        let mut positions = self.layer.columns_mut().positions;
        (0..positions.len()).step_by(100).for_each(|walker| positions[walker].y += 1.0);
        self.renderer.set_camera(View::at(workload::panned_to(self.frame)));
        self.frame += 1;
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }
}

/// The cloud of `billboards`, spread out around its camera.
pub(crate) struct Sky {
    billboards: Billboards,
    scene: Scene,
    frame: u32,
}

impl Sky {
    pub(crate) fn new(count: u32, culling: Culling) -> Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([cloud::side(); 2]);
        let mut billboards = Billboards::new(&atlas);
        billboards.extend(cloud::positions(count).into_iter().map(|position| disc.at(position * WORLD_SPREAD)))?;
        billboards.set_culling(culling);
        Ok(Self { billboards, scene: Scene::new(cloud::camera(0)), frame: 0 })
    }
}

impl Contender for Sky {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.scene.set_camera(cloud::camera(self.frame));
        self.frame += 1;
        Ok(gpu.render(target, |frame| frame.draw(&mut self.scene, self.billboards.in_scene()))?)
    }
}
