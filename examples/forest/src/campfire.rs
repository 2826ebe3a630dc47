use std::f32::consts::TAU;

use spriggan::{LendMut, Renderable, Result, Style, prelude::*};
use spriggan_example_support::presets;

/// Logs, and three emitters that fade where they meet those and the ground.
pub(crate) struct Campfire {
    logs: Vec<Mesh>,
    particles: Billboards,
}

impl Campfire {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet) -> Result<Self> {
        let log = Mesh::cuboid([1.3, 0.16, 0.16]).color(Color::hex(0x4a2c1c)).at([0.0, 0.14, 0.0]);
        let leaning = |turn: u8| Quat::from_rotation_y(f32::from(turn) * TAU / 5.0) * Quat::from_rotation_z(0.2);
        let logs = (0..5).map(|turn| log.clone().turned(leaning(turn))).collect();

        let (glow, up) = (art.frame("glow")?, Vec3::Y * 1.2);
        let mut particles = Billboards::new(atlas).with_softness(0.4)?;
        let smoke = presets::smoke(glow, up, Vec3::new(-1.4, 0.0, -0.4));
        let smoke = particles.spawn_emitter([0.0, 0.9, 0.0], smoke.colors([Color::hex(0x8a93b2).with_alpha(0.16)]))?;
        particles.set_style(smoke, Style::default().lit(true))?;
        particles.spawn_emitter([0.0, 0.35, 0.0], presets::fire(glow, up))?;
        particles.spawn_emitter([0.0, 0.5, 0.0], presets::sparks(glow, up))?;
        Ok(Self { logs, particles })
    }

    /// Moves time on, and returns the light that the fire gives.
    pub(crate) fn burn(&mut self, tick: Tick) -> Light {
        self.particles.advance(tick);
        let seconds = tick.elapsed_seconds();
        let flicker = 0.08 * ((seconds * 11.0).sin() + (seconds * 17.3).sin());
        Light::point([0.0, 1.6, 0.0], 11.0, Color::hex(0xff9a48), 1.0 + flicker)
    }

    pub(crate) fn in_scene(&mut self) -> impl LendMut<dyn Renderable> {
        (&mut self.logs, self.particles.in_scene())
    }
}
