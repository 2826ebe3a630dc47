//! A fixed number of particles, each of which starts again when its life is over.

use fastrand::Rng;
use spriggan::{Result, Tick, prelude::*};

pub(crate) struct Kind {
    count: usize,
    blend: Blend,
    /// In seconds.
    longest_life: f32,
    /// How far from the hearth it may start.
    spread: f32,
    rise: f32,
    swirl: f32,
    /// How much each goes its own way in the eddies.
    scatter: f32,
    /// At birth, and at death.
    sizes: [f32; 2],
    colors: [Color; 2],
    opacity: f32,
}

pub(crate) const SMOKE: Kind = Kind {
    count: 400,
    blend: Blend::Multiply,
    longest_life: 5.0,
    spread: 30.0,
    rise: 130.0,
    swirl: 50.0,
    scatter: 3.0,
    sizes: [50.0, 240.0],
    colors: [Color::hex(0x302030), Color::hex(0x605878)],
    opacity: 0.07,
};

pub(crate) const FLAMES: Kind = Kind {
    count: 2500,
    blend: Blend::Additive,
    longest_life: 1.3,
    spread: 52.0,
    rise: 280.0,
    swirl: 90.0,
    scatter: 1.5,
    sizes: [60.0, 12.0],
    colors: [Color::hex(0xff7a20), Color::hex(0xff2008)],
    opacity: 0.1,
};

pub(crate) const SPARKS: Kind = Kind {
    count: 400,
    blend: Blend::Additive,
    longest_life: 3.2,
    spread: 44.0,
    rise: 210.0,
    swirl: 300.0,
    scatter: 40.0,
    sizes: [9.0, 4.0],
    colors: [Color::hex(0xffe090), Color::hex(0xff6020)],
    opacity: 1.0,
};

#[derive(Default)]
pub(crate) struct Particle {
    velocity: Vec2,
    /// From 0 to 1.
    age: f32,
    life: f32,
}

pub(crate) struct Plume {
    pub(crate) layer: Layer<Particle>,
    kind: Kind,
    rng: Rng,
}

impl Plume {
    pub(crate) fn new(atlas: &Atlas, frame: FrameId, kind: Kind) -> Result<Self> {
        let mut layer = Layer::with_data(atlas).with_blend(kind.blend);
        layer.extend(std::iter::repeat_n(Sprite::new(frame), kind.count))?;
        let mut plume = Self { layer, rng: Rng::with_seed(kind.count as u64), kind };
        // It has been burning for a while.
        (0..300).for_each(|step| plume.step(step as f32 / 30.0 - 10.0, 1.0 / 30.0, 0.25));
        Ok(plume)
    }

    pub(crate) fn update(&mut self, tick: Tick, wind: f32) {
        self.step(tick.elapsed_seconds(), tick.seconds(), wind);
    }

    fn step(&mut self, now: f32, seconds: f32, wind: f32) {
        let Self { layer, kind, rng } = self;
        let ColumnsMut { mut positions, mut looks, data, .. } = layer.columns_mut();
        for ((position, look), particle) in positions.iter_mut().zip(looks.iter_mut()).zip(data) {
            if particle.age >= 1.0 || particle.life == 0.0 {
                let across = rng.f32() + rng.f32() - 1.0;
                *position = Vec2::new(across * kind.spread, -18.0 - 12.0 * rng.f32());
                let velocity = Vec2::new(rng.f32() - 0.5, -rng.f32()) * kind.swirl * 0.6;
                *particle = Particle { velocity, age: 0.0, life: kind.longest_life * (0.35 + 0.65 * rng.f32()) };
            }
            let eddy = (position.y * 0.035 + particle.life * kind.scatter + now * 4.0).sin() * kind.swirl;
            let air = Vec2::new(wind * 130.0 + eddy, -kind.rise);
            particle.velocity = particle.velocity.lerp(air, (1.6 * seconds).min(1.0));
            particle.age = (particle.age + seconds / particle.life).min(1.0);
            *position += particle.velocity * seconds;

            let age = particle.age;
            look.set_size(Vec2::splat(kind.sizes[0] + (kind.sizes[1] - kind.sizes[0]) * age));
            look.set_tint(kind.colors[0].lerp(kind.colors[1], age));
            look.set_opacity(kind.opacity * (8.0 * age).min(1.0) * (1.0 - age));
        }
    }
}
