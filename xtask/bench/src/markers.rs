//! The `markers` workload.

use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    measure::{self, Contender},
    workload::{self, TARGET_SIZE},
};

const ORIGIN: DVec2 = DVec2::new(650_000.0, 6_600_000.0);
const METRES_PER_PIXEL: f32 = 100.0;
const PIXELS: f32 = 8.0;

/// It zooms in from all of the markers to a four-thousandth of them, and out again, every 60 frames.
pub(crate) struct Markers {
    layer: Layer,
    camera: CameraRig,
    renderer: SpriteRenderer,
    pick_ms: Vec<f64>,
}

impl Markers {
    /// Without a screen size, each marker is given a new size in the world in each frame.
    pub(crate) fn new(count: u32, has_screen_size: bool) -> Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([PIXELS; 2]);
        let mut layer = Layer::new(&atlas).with_origin(ORIGIN)?;
        let in_metres = |(pixel, _): (Vec2, _)| disc.at((pixel - TARGET_SIZE.as_vec2() / 2.0) * METRES_PER_PIXEL);
        layer.extend(workload::sprites(count).map(in_metres))?;
        if has_screen_size {
            layer.set_screen_size(ScreenSize::FIXED)?;
        }
        let mut camera = CameraRig::new(Resolution::PHYSICAL)?;
        camera.resize(TARGET_SIZE.as_vec2(), 1.0)?;
        camera.look_at(ORIGIN)?;
        Ok(Self { layer, camera, renderer: SpriteRenderer::new(), pick_ms: Vec::new() })
    }
}

impl Contender for Markers {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        let step = self.pick_ms.len() as f32;
        self.camera.set_zoom((6.0 - (step % 60.0 - 30.0).abs() / 5.0).exp2() / METRES_PER_PIXEL)?;
        if self.layer.screen_size() == ScreenSize::WORLD {
            let size = Vec2::splat(PIXELS / self.camera.zoom());
            self.layer.columns_mut().looks.iter_mut().for_each(|look| look.set_size(size));
        }

        let (picker, pointer) = (Picker::through(self.camera.screen()).alpha(0.5), Vec2::from_angle(step) * 400.0);
        let mut hit = Ok(None);
        self.pick_ms.push(measure::ms_of(|| hit = picker.pick(TARGET_SIZE.as_vec2() / 2.0 + pointer, &self.layer)));
        std::hint::black_box(hit?);

        self.renderer.set_screen(self.camera.screen());
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }

    fn phases(&self) -> Option<String> {
        // The first pick also measures the sprites.
        let slowest = self.pick_ms.iter().skip(1).copied().fold(0.0, f64::max);
        Some(format!("pick {:.3}, slowest pick {slowest:.3}", measure::median(&self.pick_ms)))
    }
}
