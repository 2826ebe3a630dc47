//! Running and jumping, in pixels and seconds.

use spriggan::{Result, prelude::*};

const SIZE: Vec2 = Vec2::new(10.0, 18.0);
const RUN_SPEED: f32 = 90.0;
const JUMP_SPEED: f32 = 310.0;
const GRAVITY: f32 = 900.0;
/// A jump still counts this long after leaving the ground, or before landing.
const GRACE: f32 = 0.1;

pub(crate) struct Terrain {
    pub(crate) walls: Vec<Rect>,
    /// They are solid only from above.
    pub(crate) ledges: Vec<Rect>,
    pub(crate) thorns: Vec<Rect>,
    pub(crate) bounds: Rect,
}

impl Terrain {
    pub(crate) fn of(level: &Level) -> Result<Self> {
        let layer = level.layer("Collision").ok_or("the level has no collision layer")?;
        let rects = |name| layer.cells_named(name).map(|solids| solids.rects);
        Ok(Self { walls: rects("wall")?, ledges: rects("ledge")?, thorns: rects("thorns")?, bounds: level.bounds })
    }
}

#[derive(Default)]
pub(crate) struct Hero {
    pub(crate) feet: Vec2,
    /// Where they were a step ago.
    pub(crate) before: Vec2,
    pub(crate) velocity: Vec2,
    seconds_in_air: f32,
    seconds_jump_held: f32,
}

impl Hero {
    pub(crate) fn at(feet: Vec2) -> Self {
        Self { feet, before: feet, ..Self::default() }
    }

    pub(crate) fn body(&self) -> Rect {
        Rect::new(self.feet - SIZE * Vec2::new(0.5, 1.0), SIZE)
    }

    /// The tag of its animation.
    pub(crate) fn pose(&self) -> &'static str {
        match self.velocity {
            Vec2 { y: ..0.0, .. } => "jump",
            _ if self.seconds_in_air > 0.0 => "fall",
            Vec2 { x: -10.0..10.0, .. } => "idle",
            _ => "run",
        }
    }

    /// Returns whether it has just landed.
    pub(crate) fn step(&mut self, input: &Input, terrain: &Terrain, seconds: f32) -> bool {
        let jumps = input.is_down(Key::Space);
        #[cfg(feature = "gamepad")]
        let jumps = jumps || input.is_down(GamepadButton::South);
        self.seconds_jump_held = if jumps { self.seconds_jump_held + seconds } else { 0.0 };
        if jumps && self.seconds_jump_held.max(self.seconds_in_air) < GRACE {
            (self.velocity.y, self.seconds_in_air) = (-JUMP_SPEED, GRACE);
        }
        // Letting go cuts a jump short.
        let weight = if self.velocity.y < 0.0 && !jumps { 3.0 } else { 1.0 };
        self.velocity.y += GRAVITY * weight * seconds;
        self.velocity.x += (input.direction().x * RUN_SPEED - self.velocity.x) * 15.0 * seconds;

        self.before = self.feet;
        self.slide(0, terrain.walls.iter(), seconds);
        self.feet = terrain.bounds.grown(-SIZE.x).clamp(self.feet);
        let (is_falling, was_in_air, height) = (self.velocity.y > 0.0, self.seconds_in_air > GRACE, self.feet.y);
        let below = terrain.ledges.iter().filter(|ledge| ledge.min.y >= height);
        let is_standing = self.slide(1, terrain.walls.iter().chain(below), seconds) && is_falling;
        self.seconds_in_air = if is_standing { 0.0 } else { self.seconds_in_air + seconds };
        is_standing && was_in_air
    }

    /// Moves along one axis, and back out of anything that it enters. Returns whether it was stopped.
    fn slide<'a>(&mut self, axis: usize, mut solids: impl Iterator<Item = &'a Rect>, seconds: f32) -> bool {
        self.feet[axis] += self.velocity[axis] * seconds;
        let body = self.body();
        let Some(solid) = solids.find(|solid| solid.intersects(body)) else { return false };
        self.feet[axis] += if self.velocity[axis] > 0.0 { solid.min - body.max } else { solid.max - body.min }[axis];
        self.velocity[axis] = 0.0;
        true
    }
}
