//! The `particles`, `emitters` and `shapes` workloads, and the still sprites that they are measured against.

use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    game::STEP,
    measure::{self, Contender},
    workload::{self, SPRITE_SIZE, TARGET_SIZE},
};

const LIFETIME: f32 = 2.0;

/// A layer that is advanced and drawn.
pub(crate) struct Running {
    layer: Layer,
    renderer: SpriteRenderer,
    /// Whether its sprites go round in small circles. An emitter that moves has more to upload and to search.
    moves: bool,
    advance_ms: Vec<f64>,
}

impl Running {
    /// So many particles alive, shared among emitters that together fill the screen. They use every kind of motion, and are as large as
    /// `static`'s sprites.
    pub(crate) fn particles(count: u32, emitters: u32) -> Result<Self> {
        let (mut this, disc) = Self::empty()?;
        let size = TARGET_SIZE.as_vec2();
        let (speed, area) =
            if emitters == 1 { (8.0, EmitterArea::Rect(size - 40.0)) } else { (40.0, EmitterArea::Circle(4.0)) };
        let births = Emitter::new(disc)
            .rate(count as f32 / emitters as f32 / LIFETIME)
            .lifetime(LIFETIME)
            .prewarm(LIFETIME)
            .area(area);
        let emitter = births.speed(0.0..speed).gravity([0.0, 3.0]).drag(0.5).orbit(-0.005..0.005).size(SPRITE_SIZE);
        let emitter = emitter.colors([Color::WHITE, Color::hex(0xff8040)]).fade_out(0.2);
        for (position, _) in workload::sprites(emitters) {
            this.layer.spawn_emitter(if emitters == 1 { size / 2.0 } else { position }, emitter.clone())?;
        }
        Ok(Self { moves: true, ..this })
    }

    /// So many shapes, which take turns at being each of these.
    pub(crate) fn shapes(count: u32, shapes: &[Shape]) -> Result<Self> {
        let (mut this, _) = Self::empty()?;
        for ((position, _), shape) in workload::sprites(count).zip(shapes.iter().cycle()) {
            this.layer.add_shape(position, shape)?;
        }
        Ok(this)
    }

    pub(crate) fn sprites(count: u32, size: f32) -> Result<Self> {
        let (mut this, disc) = Self::empty()?;
        this.layer
            .extend(workload::sprites(count).map(|(position, _)| Sprite::new(disc).size([size; 2]).at(position)))?;
        Ok(this)
    }

    fn empty() -> Result<(Self, FrameId)> {
        let atlas = Atlas::new();
        let this =
            Self { layer: Layer::new(&atlas), renderer: SpriteRenderer::new(), moves: false, advance_ms: Vec::new() };
        Ok((this, atlas.add_image(workload::disc()?)?))
    }
}

impl Contender for Running {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        if self.moves {
            let step = Vec2::from_angle(self.advance_ms.len() as f32 / 10.0) / 2.0;
            self.layer.columns_mut().positions.iter_mut().for_each(|position| *position += step);
        }
        self.advance_ms.push(measure::ms_of(|| self.layer.advance(STEP)));
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }

    fn phases(&self) -> Option<String> {
        Some(format!("advance {:.3}", measure::median(&self.advance_ms)))
    }
}

/// With its stroke, it is as wide as a sprite.
pub(crate) fn stroked_circle() -> Shape {
    Shape::circle(SPRITE_SIZE / 2.0 - 0.5).fill(Color::hex(0xff8040)).stroke(1.0, Color::WHITE)
}

pub(crate) fn mixed_shapes() -> [Shape; 5] {
    let half = SPRITE_SIZE / 2.0;
    let sunset = Gradient::linear([0.0, -half], [0.0, half], [Color::WHITE, Color::hex(0xff8040)]);
    [
        stroked_circle(),
        Shape::rect([SPRITE_SIZE; 2]).rounded(half / 2.0).fill(sunset),
        Shape::ellipse([half, half * 0.75]),
        Shape::arc(half - 0.5, 0.0..5.0).stroke(1.0, Color::WHITE).cap(Cap::Round),
        Shape::capsule([-half / 2.0, 0.0], [half / 2.0, 0.0], half / 2.0),
    ]
}
