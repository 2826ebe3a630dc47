//! The rules, which know nothing of frames or of devices.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, prelude::*};

const GROUND: f32 = 505.0;
const GRAVITY: f32 = 1500.0;
const RUN_SPEED: f32 = 300.0;
const JUMP_SPEED: f32 = 760.0;
const REACH: f32 = 48.0;
const ANIMALS: [&str; 4] = ["fox", "bunny_0", "owl", "slime"];
const GLOW: Color = Color::hex(0xc8f060);

pub(crate) struct Controls {
    /// From -1 to 1.
    pub(crate) run: f32,
    pub(crate) jump: bool,
}

pub(crate) struct Player {
    /// The mascot has none.
    pub(crate) gamepad: Option<usize>,
    pub(crate) position: Vec2,
    /// Where it was before the last step.
    before: Vec2,
    velocity: Vec2,
    caught: usize,
}

struct Firefly {
    /// Its x is a fraction of the world's width.
    home: Vec2,
    phase: f32,
    position: Vec2,
    before: Vec2,
}

pub(crate) struct Game {
    players: Vec<Player>,
    fireflies: Vec<Firefly>,
    time: f32,
    rng: Rng,
}

impl Game {
    pub(crate) fn new() -> Self {
        Self { players: Vec::new(), fireflies: Vec::new(), time: 0.0, rng: Rng::with_seed(4) }
    }

    /// Keeps the mascot, and one animal for each of these gamepads.
    pub(crate) fn seat(&mut self, gamepads: impl Iterator<Item = usize>, width: f32) {
        let wanted: Vec<_> = [None].into_iter().chain(gamepads.map(Some)).collect();
        self.players.retain(|player| wanted.contains(&player.gamepad));
        for (seat, gamepad) in wanted.into_iter().enumerate() {
            if self.players.iter().all(|player| player.gamepad != gamepad) {
                let position = Vec2::new(width * (0.42 + 0.07 * seat as f32), GROUND - 120.0);
                self.players.push(Player { gamepad, position, before: position, velocity: Vec2::ZERO, caught: 0 });
            }
        }
    }

    pub(crate) fn step(&mut self, seconds: f32, width: f32, controls: impl Fn(&Player) -> Controls) {
        self.time += seconds;
        while self.fireflies.len() < 40 {
            let home = Vec2::new(self.rng.f32(), 240.0 + self.rng.f32() * 170.0);
            let position = home * Vec2::new(width, 1.0);
            self.fireflies.push(Firefly { home, phase: self.rng.f32() * TAU, position, before: position });
        }
        for firefly in &mut self.fireflies {
            let goal = firefly.home * Vec2::new(width, 1.0) + Vec2::from_angle(self.time + firefly.phase) * 30.0;
            (firefly.before, firefly.position) = (firefly.position, firefly.position.lerp(goal, 3.0 * seconds));
        }
        for player in &mut self.players {
            player.step(seconds, width, controls(player));
            let (mouth, count) = (player.position - Vec2::Y * 40.0, self.fireflies.len());
            self.fireflies.retain(|firefly| firefly.position.distance(mouth) > REACH);
            player.caught += count - self.fireflies.len();
        }
    }

    /// Fills the layers with everything, `fraction` of the way through the last step.
    pub(crate) fn show(&self, art: &Sheet, fraction: f32, animals: &mut Layer, lights: &mut Layer) -> Result {
        animals.clear();
        lights.clear();
        let glow = Sprite::new(art.frame("glow")?);
        let mut light = |at: Vec2| lights.extend([glow.at(at).scale(0.26).tint(GLOW), glow.at(at).scale(0.07)]);
        for firefly in &self.fireflies {
            light(firefly.before.lerp(firefly.position, fraction))?;
        }
        for player in &self.players {
            let position = player.before.lerp(player.position, fraction);
            let mascot = format!("spriggan_{}", (position.x / 24.0) as usize % 4);
            let frame = art.frame(player.gamepad.map_or(&*mascot, |number| ANIMALS[number % ANIMALS.len()]))?;
            let shadow = Sprite::new(art.frame("shadow")?).at([position.x, GROUND]);
            animals.add(shadow.scale(0.9 - (GROUND - position.y) / 500.0))?;
            let lean = player.velocity.x / RUN_SPEED * 0.12;
            animals.add(Sprite::new(frame).at(position).rotation(lean).flip_x(player.velocity.x < 0.0))?;
            // The score circles overhead.
            for number in 0..player.caught {
                let angle = position.x / 40.0 + TAU * number as f32 / player.caught as f32;
                light(position + Vec2::from_angle(angle) * Vec2::new(30.0, 8.0) - Vec2::Y * 125.0)?;
            }
        }
        Ok(())
    }
}

impl Player {
    fn step(&mut self, seconds: f32, width: f32, controls: Controls) {
        self.velocity.x += (controls.run * RUN_SPEED - self.velocity.x) * 10.0 * seconds;
        self.velocity.y = match (self.position.y >= GROUND, controls.jump) {
            (true, true) => -JUMP_SPEED,
            (true, false) => 0.0,
            (false, _) => self.velocity.y + GRAVITY * seconds,
        };
        self.before = self.position;
        self.position = (self.position + self.velocity * seconds).max(Vec2::ZERO).min(Vec2::new(width, GROUND));
    }
}
