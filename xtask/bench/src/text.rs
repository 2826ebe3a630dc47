//! The `labels` and `text-zoom` workloads.

use std::time::Instant;

use fastrand::Rng;
use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    game::STEP,
    measure::{self, Contender},
    workload::TARGET_SIZE,
};

const WORLD: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(32_000.0, 18_000.0) };
/// From the furthest zoom to the nearest and back.
const FRAMES_A_CYCLE: f32 = 240.0;

/// A map whose camera pans, and zooms between showing all of its labels and a two hundred and fiftieth of them.
pub(crate) struct Gazetteer {
    labels: MapLabels,
    renderer: SpriteRenderer,
    frame: u32,
    update_ms: Vec<f64>,
    shown: Vec<f64>,
}

impl Gazetteer {
    pub(crate) fn new(count: u32) -> Result<Self> {
        let (atlas, mut random) = (Atlas::new(), Rng::with_seed(1));
        let (font, mut labels) = (sans(&atlas)?, MapLabels::new(&atlas));
        for _ in 0..count {
            let label =
                Label::new(&font, word(&mut random, 5..12)).size(14.0).pivot([0.5; 2]).outline(1.5, Color::BLACK);
            labels.add(
                MapLabel::new(Vec2::new(random.f32(), random.f32()) * WORLD.size(), label).priority(random.f32()),
            )?;
        }
        Ok(Self { labels, renderer: SpriteRenderer::new(), frame: 0, update_ms: Vec::new(), shown: Vec::new() })
    }
}

impl Contender for Gazetteer {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        let (size, nearness) = (TARGET_SIZE.as_vec2(), nearness(&mut self.frame));
        let zoom = View::fitting(WORLD, size)?.zoom * 16.0_f32.powf(nearness);
        let view = View::zoomed(zoom)
            .centered_on(WORLD.center() + Vec2::from_angle(self.frame as f32 / 100.0) * 1000.0, size)?;
        let start = Instant::now();
        self.labels.update(view, size, STEP)?;
        self.update_ms.push(start.elapsed().as_secs_f64() * 1e3);
        let stats = gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.labels))?;
        self.shown.push(self.labels.shown().count() as f64);
        Ok(stats)
    }

    fn phases(&self) -> Option<String> {
        Some(format!("update {:.3}, {} shown", measure::median(&self.update_ms), measure::median(&self.shown)))
    }
}

/// A screen full of TrueType text, whose camera zooms in to sixteen times.
pub(crate) struct Page {
    layer: Layer,
    renderer: SpriteRenderer,
    frame: u32,
}

impl Page {
    pub(crate) fn new(letters: u32) -> Result<Self> {
        let (atlas, mut random) = (Atlas::new(), Rng::with_seed(1));
        let text = std::iter::repeat_with(|| word(&mut random, 2..10) + " ").flat_map(String::into_bytes);
        let text: String = text.take(letters as usize).map(char::from).collect();
        let mut layer = Layer::new(&atlas);
        layer.spawn_label(Vec2::ZERO, Label::new(&sans(&atlas)?, text).wrap(TARGET_SIZE.x as f32))?;
        Ok(Self { layer, renderer: SpriteRenderer::new(), frame: 0 })
    }
}

impl Contender for Page {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        let (size, zoom) = (TARGET_SIZE.as_vec2(), 16.0_f32.powf(nearness(&mut self.frame)));
        self.renderer.set_camera(View::zoomed(zoom).centered_on(size / 2.0, size)?);
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }
}

/// Goes on to the next frame, and says how far in its camera is, from 0 to 1.
fn nearness(frame: &mut u32) -> f32 {
    *frame += 1;
    0.5 - 0.5 * (*frame as f32 / FRAMES_A_CYCLE * std::f32::consts::TAU).cos()
}

fn sans(atlas: &Atlas) -> Result<Font> {
    Ok(Font::truetype(atlas, [dejavu::sans::regular()], TrueTypeOptions::default())?)
}

fn word(random: &mut Rng, lengths: std::ops::Range<usize>) -> String {
    (0..random.usize(lengths)).map(|_| random.lowercase()).collect()
}
