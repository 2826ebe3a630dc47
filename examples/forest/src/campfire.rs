use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{LendMut, Renderable, Result, prelude::*};

const PUFFS: usize = 70;
const FLAMES: usize = 46;

/// Logs, flames that add, and smoke that blends from far to near. Each particle keeps its own random numbers.
pub(crate) struct Campfire {
    logs: Vec<Mesh>,
    flames: Billboards<Vec3>,
    smoke: Billboards<Vec3>,
}

impl Campfire {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet) -> Result<Self> {
        let log = Mesh::cuboid([1.3, 0.16, 0.16]).color(Color::hex(0x4a2c1c)).at([0.0, 0.14, 0.0]);
        let leaning = |turn: u8| Quat::from_rotation_y(f32::from(turn) * TAU / 5.0) * Quat::from_rotation_z(0.2);
        let logs = (0..5).map(|turn| log.clone().turned(leaning(turn))).collect();

        let (glow, mut rng) = (Sprite::new(art.frame("glow")?).size(Vec2::ONE), Rng::with_seed(3));
        let mut particle = |_| (glow, Vec3::new(rng.f32() - 0.5, rng.f32(), rng.f32() - 0.5));
        let mut flames = Billboards::with_data(atlas).with_blend(Blend::Additive);
        let mut smoke = Billboards::with_data(atlas).with_lit(true);
        flames.extend_with((0..FLAMES).map(&mut particle))?;
        smoke.extend_with((0..PUFFS).map(&mut particle))?;
        // So that the ground does not cut the lowest flames off.
        flames.set_depth_bias(0.5)?;
        Ok(Self { logs, flames, smoke })
    }

    /// Moves the particles, and returns the light that the fire gives.
    pub(crate) fn burn(&mut self, seconds: f32) -> Result<Light> {
        rise(&mut self.flames, seconds * 1.1, |age, seed| {
            let color = Color::hex(0xffc35a).lerp(Color::hex(0xe0301a), age).with_alpha(0.75 - 0.7 * age);
            (seed.with_y(0.0) * 0.7 * (1.0 - age) + Vec3::Y * (0.25 + 1.5 * age), 1.0 - 0.75 * age, color)
        });
        rise(&mut self.smoke, seconds * 0.11, |age, seed| {
            let drift = Vec3::new(-3.5 * age * age, 1.2 + 7.0 * age, -age);
            let color = Color::hex(0x8a93b2).with_alpha(0.55 * (age * 9.0).min(1.0) * (1.0 - age));
            (drift + seed.with_y(0.0) * (0.3 + 2.2 * age), 0.9 + 3.0 * age, color)
        });
        let flicker = 0.08 * ((seconds * 11.0).sin() + (seconds * 17.3).sin());
        Ok(Light::point([0.0, 1.6, 0.0], 11.0, Color::hex(0xff9a48), 1.0 + flicker))
    }

    pub(crate) fn in_scene(&mut self) -> impl LendMut<dyn Renderable> {
        (&mut self.logs, self.smoke.in_scene(), self.flames.in_scene())
    }
}

/// `at_age` gives a particle's position, size and colour, from how much of its life has gone.
fn rise(particles: &mut Billboards<Vec3>, lives: f32, at_age: impl Fn(f32, Vec3) -> (Vec3, f32, Color)) {
    let ColumnsMut { mut positions, mut looks, data, .. } = particles.columns_mut();
    for ((position, look), seed) in positions.iter_mut().zip(looks.iter_mut()).zip(data) {
        let (place, size, color) = at_age((lives + seed.y).fract(), *seed);
        *position = place;
        look.set_size([size; 2]);
        look.set_tint(color);
    }
}
