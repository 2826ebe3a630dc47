use spriggan::{FrameStats, prelude::*};

use crate::{
    cloud,
    measure::Contender,
    workload::{self, SPRITE_SIZE, Workload},
};

/// The workload as a user of Spriggan would write it.
pub(crate) fn contender(workload: Workload, count: u32) -> spriggan::Result<Box<dyn Contender>> {
    Ok(match workload {
        Workload::Billboards => Box::new(Cloud::new(count)?),
        _ => Box::new(Flat::new(workload, count)?),
    })
}

struct Flat {
    workload: Workload,
    layers: Vec<Layer<Vec2>>,
    renderer: SpriteRenderer,
    frame: u32,
}

impl Flat {
    fn new(workload: Workload, count: u32) -> spriggan::Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([SPRITE_SIZE; 2]);
        let mut sprites = workload.sprites(count).map(|(position, velocity)| (disc.at(position), velocity));
        let mut layers: Vec<_> = (0..workload.layers()).map(|_| Layer::with_data(&atlas)).collect();
        for layer in &mut layers {
            layer.extend_with(sprites.by_ref().take((count / workload.layers()) as usize))?;
            if workload == Workload::Ysort {
                layer.enable_y_sort(YSort::default())?;
            }
        }
        Ok(Self { workload, layers, renderer: SpriteRenderer::new(), frame: 0 })
    }
}

impl Contender for Flat {
    fn submit_frame(&mut self, gpu: &Gpu, target: &spriggan::Target) -> spriggan::Result<FrameStats> {
        for layer in &mut self.layers {
            let ColumnsMut { mut positions, data, .. } = layer.columns_mut();
            self.workload.simulate(&mut positions, data);
        }
        if self.workload.is_world() {
            self.renderer.set_camera(View::at(workload::panned_to(self.frame)));
            self.frame += 1;
        }
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layers))?)
    }
}

struct Cloud {
    billboards: Billboards,
    scene: Scene,
    frame: u32,
}

impl Cloud {
    fn new(count: u32) -> spriggan::Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([cloud::side(); 2]);
        let mut billboards = Billboards::new(&atlas);
        billboards.extend(cloud::positions(count).into_iter().map(|position| disc.at(position)))?;
        Ok(Self { billboards, scene: Scene::new(cloud::camera(0)), frame: 0 })
    }
}

impl Contender for Cloud {
    fn submit_frame(&mut self, gpu: &Gpu, target: &spriggan::Target) -> spriggan::Result<FrameStats> {
        self.scene.set_camera(cloud::camera(self.frame));
        self.frame += 1;
        Ok(gpu.render(target, |frame| frame.draw(&mut self.scene, self.billboards.in_scene()))?)
    }
}
