//! The world: a wood that the mascot strolls through, by day or by night.

use fastrand::Rng;
use spriggan::{DrawError, Result, prelude::*};
use spriggan_example_support::{Fireflies, scatter, walk_cycle};

use crate::HEIGHT;

pub(crate) const BOUNDS: Rect = Rect { min: Vec2::splat(-1500.0), max: Vec2::splat(1500.0) };
const GRASS: Color = Color::hex(0x6fae54);
const TREES: [&str; 5] = ["oak", "pine", "birch", "autumn_oak", "bush"];
const PLANTS: [&str; 7] = ["grass", "grass", "flower_0", "flower_1", "flower_2", "mushroom", "rock"];
/// The mascot walks round a circle of this radius.
const PATH: f32 = 520.0;

pub(crate) struct Wood {
    pub(crate) is_night: bool,
    pub(crate) time: f32,
    pub(crate) walker: Vec2,
    pub(crate) trees: Vec<Vec2>,
    steps: [FrameId; 4],
    /// The mascot is the first.
    things: Layer,
    lamps: Layer,
    fireflies: Fireflies,
    moonlight: Group,
    glow: Group,
    renderer: SpriteRenderer,
}

impl Wood {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet) -> Result<Self> {
        let (steps, mut rng) = (walk_cycle(art)?, Rng::with_seed(11));
        let (mut things, mut lamps) = (Layer::new(atlas), Layer::new(atlas).with_blend(Blend::Additive));
        things.enable_y_sort(YSort::default())?;
        things.add(Sprite::new(steps[0]))?;

        let places = (0..460).map(|_| scatter(&mut rng, BOUNDS));
        let trees: Vec<_> = places.filter(|place| (place.length() - PATH).abs() > 150.0).collect();
        for (place, name) in trees.iter().zip(TREES.iter().cycle()) {
            things.add(Sprite::new(art.frame(name)?).at(*place).scale(0.55 + rng.f32() * 0.25))?;
        }
        for name in PLANTS.iter().cycle().take(1600) {
            things.add(Sprite::new(art.frame(name)?).at(scatter(&mut rng, BOUNDS)).scale(0.45 + rng.f32() * 0.3))?;
        }
        let (post, glow) = (art.frame("lantern_post")?, Sprite::new(art.frame("glow")?).tint(Color::hex(0xffb050)));
        for number in 0..16u8 {
            let place =
                Vec2::from_angle(f32::from(number) * 0.393 + 0.15) * (PATH + [90.0, -110.0][usize::from(number % 2)]);
            things.add(Sprite::new(post).at(place).scale(0.8))?;
            lamps.add(glow.at(place).stretch([1.6, 0.9]).opacity(0.3))?;
            // Far brighter than white, so that it blooms.
            let flame = lamps.add(glow.at(place + Vec2::new(7.0, -78.0)).scale(0.14))?;
            lamps.edit(flame)?.set_brightness(16.0)?;
        }

        let dim = ColorMatrix::saturate(0.55).then(ColorMatrix::tint(Color::hex(0x6c80d0)));
        Ok(Self {
            is_night: false,
            time: 0.0,
            walker: Vec2::ZERO,
            fireflies: Fireflies::new(atlas, art, 40)?,
            moonlight: Group::new().with_background(GRASS).with_filter(dim),
            glow: Group::new()
                .with_filter(Bloom::default())
                .with_filter(ToneMap::default())
                .with_filter(Vignette::default()),
            renderer: SpriteRenderer::new().with_background(GRASS),
            trees,
            steps,
            things,
            lamps,
        })
    }

    pub(crate) fn update(&mut self, window_size: Vec2, seconds: f32) -> Result {
        self.time += seconds;
        self.walker = Vec2::from_angle(self.time * 0.22 + 1.4) * PATH;
        let step = self.steps[(self.time * 8.0) as usize % self.steps.len()];
        self.things.edit(0)?.set_position(self.walker).set_flip_x(self.walker.y > 0.0).set_frame(step)?;
        let camera = View::zoomed(window_size.y / HEIGHT).centered_on(self.walker - Vec2::Y * 20.0, window_size)?;
        self.fireflies.drift(camera.visible_bounds(window_size)?, self.time);
        self.renderer.set_camera(camera);
        Ok(())
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>) -> Result<(), DrawError> {
        let Self { things, lamps, fireflies, moonlight, glow, renderer, .. } = self;
        match self.is_night {
            true => frame.draw(renderer, glow.of((moonlight.of(things), lamps, &mut fireflies.layer))),
            false => frame.draw(renderer, things),
        }
    }
}
