//! The scenery behind the bunnies.

use fastrand::Rng;
use spriggan::{Result, prelude::*};

pub(crate) const SKY: Color = Color::hex(0x2b2d64);
const SUNSET: Color = Color::hex(0xffa585);

pub(crate) struct Dusk {
    pub(crate) layer: Layer,
    art: Sheet,
    size: Vec2,
}

impl Dusk {
    pub(crate) fn new(atlas: &Atlas, art: Sheet) -> Self {
        Self { layer: Layer::new(atlas), art, size: Vec2::ZERO }
    }

    /// Lays the scenery out again if the world has changed size.
    pub(crate) fn fill(&mut self, size: Vec2) -> Result {
        if size == self.size {
            return Ok(());
        }
        self.size = size;
        let Self { layer, art, .. } = self;
        layer.clear();

        let gradient = Sprite::new(art.frame("gradient")?).flip_y(true).tint(SUNSET);
        layer.add(gradient.at([size.x / 2.0, 180.0]).size([size.x, 360.0]))?;

        let (star, mut rng) = (Sprite::new(art.frame("star")?), Rng::with_seed(7));
        layer.extend((0..60).map(|_| {
            let twinkle = Color::WHITE.with_alpha(0.3 + rng.f32() * 0.7);
            star.at([rng.f32() * size.x, rng.f32() * 190.0]).scale(0.1 + rng.f32() * 0.15).tint(twinkle)
        }))?;
        layer.add(Sprite::new(art.frame("moon")?).at([size.x * 0.82, 90.0]))?;

        for (name, bottom) in [("mountains", 440.0), ("far_trees", 520.0), ("meadow", size.y)] {
            let strip = Sprite::new(art.frame(name)?).pivot([0.0, 1.0]);
            let lefts = (0..size.x.ceil() as u32).step_by(768);
            layer.extend(lefts.map(|left| strip.at([left as f32, bottom])))?;
        }
        Ok(())
    }
}
