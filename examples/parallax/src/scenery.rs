//! What goes by. Each speed is a share of the camera's: the path has 1, and what is farther away has less.

use std::ops::Range;

use fastrand::Rng;
use spriggan::{Result, prelude::*};

pub(crate) const STRIPS: [Strip; 4] = [
    Strip { frame: "mountains", speed: 0.08, bottom: 410.0 },
    Strip { frame: "far_trees", speed: 0.22, bottom: 490.0 },
    Strip { frame: "near_trees", speed: 0.42, bottom: 520.0 },
    Strip { frame: "meadow", speed: 1.0, bottom: 540.0 },
];

const CLOUDS: &[&str] = &["cloud"];
const TREES: &[&str] = &["oak", "pine", "birch", "autumn_oak", "pine"];
const WAYSIDE: &[&str] = &["lantern_post", "bush", "mushroom", "rock", "fox", "bush", "stump", "bunny_0", "mushroom"];
const FLOWERS: &[&str] = &["flower_0", "grass", "flower_1", "grass", "flower_2"];

pub(crate) const BANDS: [Band; 5] = [
    Band { frames: CLOUDS, count: 9, speed: 0.04, y: 70.0..190.0, scale: 0.7, tint: Color::rgba(255, 200, 200, 110) },
    Band { frames: TREES, count: 15, speed: 0.7, y: 470.0..480.0, scale: 0.85, tint: Color::hex(0xb0b0d0) },
    Band { frames: WAYSIDE, count: 27, speed: 1.0, y: 478.0..486.0, scale: 0.85, tint: Color::hex(0xe8dfe4) },
    Band { frames: FLOWERS, count: 70, speed: 1.2, y: 518.0..534.0, scale: 0.7, tint: Color::hex(0xa9b4d0) },
    Band { frames: &["grass"], count: 60, speed: 1.7, y: 544.0..556.0, scale: 1.6, tint: Color::hex(0x2c4a66) },
];

/// The width of every strip's picture.
const TILE: f32 = 768.0;
/// How far a band goes before it repeats, which is wider than any likely window.
const LAP: f32 = 3600.0;

/// The faster a layer goes by, the nearer it is, and so the later it is drawn.
pub(crate) fn order(speed: f32) -> i32 {
    (speed * 100.0) as i32
}

/// A picture that repeats across the screen.
pub(crate) struct Strip {
    frame: &'static str,
    speed: f32,
    bottom: f32,
}

impl Strip {
    pub(crate) fn layer(&self, atlas: &Atlas, art: &Sheet) -> Result<Layer> {
        let repeating = Sampling::LINEAR.wrap(Wrap::Repeat);
        let mut layer = Layer::new(atlas).with_order(order(self.speed)).with_sampling(repeating);
        layer.set_parallax(Vec2::ZERO)?;
        layer.add(Sprite::new(art.frame(self.frame)?).pivot([0.0, 1.0]).at([0.0, self.bottom]))?;
        Ok(layer)
    }

    /// Stretches its one sprite across the screen, and slides the picture inside it.
    pub(crate) fn scroll(&self, layer: &mut Layer, visible: Rect) -> Result {
        let (mut sprite, width) = (layer.edit(0)?, visible.size().x);
        sprite.set_size([width, sprite.size().y]).set_tiling([width / TILE, 1.0]);
        sprite.set_scroll([(visible.min.x * self.speed / TILE).fract(), 0.0]);
        Ok(())
    }
}

/// Things that are spread along the world at one distance.
pub(crate) struct Band {
    frames: &'static [&'static str],
    count: usize,
    speed: f32,
    y: Range<f32>,
    scale: f32,
    tint: Color,
}

impl Band {
    pub(crate) fn layer(&self, atlas: &Atlas, art: &Sheet, rng: &mut Rng) -> Result<Layer> {
        let mut layer = Layer::new(atlas).with_order(order(self.speed)).with_parallax([self.speed, 1.0])?;
        for (number, &name) in self.frames.iter().cycle().take(self.count).enumerate() {
            let x = (number as f32 + rng.f32() * 0.7) * LAP / self.count as f32;
            let y = self.y.start + rng.f32() * (self.y.end - self.y.start);
            let scale = self.scale * (0.85 + rng.f32() * 0.3);
            layer.add(Sprite::new(art.frame(name)?).at([x, y]).scale(scale).flip_x(rng.bool()).tint(self.tint))?;
        }
        Ok(layer)
    }
}

/// Moves whatever has fallen half a lap behind to half a lap ahead. Nothing else in a band ever moves.
pub(crate) fn recycle(band: &mut Layer, visible: Rect) {
    let middle = visible.min.x * band.parallax().x + visible.size().x / 2.0;
    let mut positions = band.columns_mut().positions;
    for index in 0..positions.len() {
        let laps = ((middle - positions[index].x) / LAP).round();
        if laps != 0.0 {
            positions[index].x += laps * LAP;
        }
    }
}
