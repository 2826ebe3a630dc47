//! The `tilemap` workload.

use fastrand::Rng;
use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    measure::Contender,
    workload::{self, TARGET_SIZE},
};

const CELL: f32 = 16.0;
/// The camera goes round a circle that fits the smallest map.
const RADIUS: f32 = 1000.0;
/// A whole chunk, so that every frame has tiles to add and remove and the median counts that.
const PIXELS_PER_FRAME: f32 = 256.0;

pub(crate) struct Panning {
    map: TileMap,
    layer: Layer,
    renderer: SpriteRenderer,
    middle: Vec2,
    angle: f32,
}

impl Panning {
    pub(crate) fn new(side: i32) -> Result<Self> {
        let (atlas, mut random) = (Atlas::new(), Rng::with_seed(1));
        let kinds =
            TileSet::from_frames((0..16).map(|_| Ok(atlas.add_image(workload::disc()?)?)).collect::<Result<Vec<_>>>()?);
        let mut map = TileMap::new(TileGrid::orthogonal([CELL; 2])?, kinds);
        (0..side * side).try_for_each(|at| map.set([at % side, at / side], Tile::new(random.u32(..16))).map(drop))?;
        let middle = map.center_of([side / 2; 2]);
        Ok(Self { map, layer: Layer::new(&atlas), renderer: SpriteRenderer::new(), middle, angle: 0.0 })
    }
}

impl Contender for Panning {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.angle += PIXELS_PER_FRAME / RADIUS;
        let camera =
            View::IDENTITY.centered_on(self.middle + Vec2::from_angle(self.angle) * RADIUS, TARGET_SIZE.as_vec2())?;
        self.map.show(&mut self.layer, camera.visible_bounds(TARGET_SIZE.as_vec2())?)?;
        self.renderer.set_camera(camera);
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }
}
