use fastrand::Rng;
use spriggan::{Result, prelude::*};

use crate::scatter;

const AFTERGLOW: Color = Color::hex(0x9a5fa8);
const SUNSET: Color = Color::hex(0xffa585);

/// A backdrop for a world that is [`HEIGHT`](Self::HEIGHT) tall in any window, and as wide as its shape makes it.
#[derive(Debug)]
pub struct Dusk {
    /// The sunset, the stars and the moon, which stay put when the camera moves.
    pub sky: Layer,
    land: Layer,
    art: Sheet,
    width: f32,
}

impl Dusk {
    /// The world's height.
    pub const HEIGHT: f32 = 540.0;
    /// What to clear to behind it.
    pub const BACKGROUND: Color = Color::hex(0x20245a);

    /// A backdrop that is empty until it is first [fitted](Self::fit).
    pub fn new(atlas: &Atlas, art: &Sheet) -> Self {
        Self { sky: Layer::new(atlas), land: Layer::new(atlas), art: art.clone(), width: 0.0 }
    }

    /// The world's width.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The sky and the land, to draw.
    pub fn layers(&mut self) -> [&mut Layer; 2] {
        [&mut self.sky, &mut self.land]
    }

    /// Lays the scenery out again if the window has changed shape, and returns the camera that shows it.
    pub fn fit(&mut self, window_size: Vec2) -> Result<View> {
        let camera = View::zoomed(window_size.y / Self::HEIGHT);
        let width = camera.to_world(window_size)?.x;
        if width != self.width {
            self.width = width;
            self.lay_out_sky()?;
            self.lay_out_land()?;
        }
        Ok(camera)
    }

    fn lay_out_sky(&mut self) -> Result {
        let Self { sky, art, width, .. } = self;
        sky.clear();
        sky.set_parallax(Vec2::ZERO)?;

        let gradient = Sprite::new(art.frame("gradient")?).flip_y(true).pivot(Vec2::ZERO).at([0.0, 340.0]);
        sky.extend([gradient.size([*width, 340.0]).tint(AFTERGLOW), gradient.size([*width, 240.0]).tint(SUNSET)])?;

        let (star, mut rng) = (Sprite::new(art.frame("star")?), Rng::with_seed(7));
        sky.extend((0..110).map(|_| {
            let position = scatter(&mut rng, Rect::new(Vec2::ZERO, [*width, 200.0]));
            star.at(position).scale(0.08 + rng.f32() * 0.16).opacity(1.0 - position.y / 220.0)
        }))?;
        sky.add(Sprite::new(art.frame("moon")?).at([*width * 0.85, 80.0]))?;
        Ok(())
    }

    fn lay_out_land(&mut self) -> Result {
        self.land.clear();
        for (name, bottom) in [("mountains", 440.0), ("far_trees", 520.0), ("meadow", Self::HEIGHT)] {
            let strip = Sprite::new(self.art.frame(name)?).pivot([0.0, 1.0]);
            let lefts = (0..self.width.ceil() as u32).step_by(768);
            self.land.extend(lefts.map(|left| strip.at([left as f32, bottom])))?;
        }
        Ok(())
    }
}
