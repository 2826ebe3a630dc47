use spriggan::{FrameStats, prelude::*};

use crate::{
    cloud, crowd,
    measure::Contender,
    workload::{self, SPRITE_SIZE, Workload},
};

/// The workload as a user of Spriggan would write it.
pub(crate) fn contender(workload: Workload, count: u32) -> spriggan::Result<Box<dyn Contender>> {
    Ok(match workload {
        Workload::Billboards => Box::new(Cloud::new(count)?),
        _ => Box::new(Flat::new(workload, count, Culling::Auto)?),
    })
}

/// A moving crowd that is culled as it says.
pub(crate) fn crowd(count: u32, culling: Culling) -> spriggan::Result<Box<dyn Contender>> {
    Ok(Box::new(Flat::new(Workload::CrowdMoving, count, culling)?))
}

struct Flat {
    workload: Workload,
    layers: Vec<Layer<Vec2>>,
    renderer: SpriteRenderer,
    frame: u32,
}

impl Flat {
    fn new(workload: Workload, count: u32, culling: Culling) -> spriggan::Result<Self> {
        let atlas = Atlas::new();
        let kinds = match workload.is_crowd() {
            true => crowd::kinds(&crowd::woodland(&atlas)?, workload)?,
            false => vec![(atlas.add_image(workload::disc()?)?, Vec2::splat(SPRITE_SIZE))],
        };
        let mut sprites = (workload.sprites(count).zip(kinds.iter().cycle()))
            .map(|((position, velocity), &(frame, size))| (Sprite::new(frame).size(size).at(position), velocity));
        let new_layer = |_| if workload.is_crowd() { crowd::layer(&atlas) } else { Ok(Layer::with_data(&atlas)) };
        let mut layers = (0..workload.layers()).map(new_layer).collect::<spriggan::Result<Vec<_>>>()?;
        for layer in &mut layers {
            layer.extend_with(sprites.by_ref().take((count / workload.layers()) as usize))?;
            layer.set_culling(culling);
            if workload.is_y_sorted() {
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
