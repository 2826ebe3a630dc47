//! The mascot and the creatures: groups of a shadow, a body and whatever it carries.

use fastrand::Rng;
use spriggan::{Flat, Input, Result, SpriteMut, prelude::*};
use spriggan_example_support::{scatter, walk_cycle};

use crate::glade::{CLEARING, Glade, WORLD};

const CRYSTAL: Color = Color::hex(0x7fe8ff).with_alpha(0.7);

pub(crate) struct Mascot {
    group: Handle,
    steps: [FrameId; 4],
    walked: f32,
}

impl Mascot {
    const SPEED: f32 = 220.0;
    const STRIDE: f32 = 26.0;

    pub(crate) fn spawn(glade: &mut Glade, art: &Sheet) -> Result<Self> {
        let steps = walk_cycle(art)?;
        let staff = Sprite::new(art.frame("staff")?).at([33.0, -48.0]).rotation(0.14);
        let group = glade.stand([635.0, 470.0], 1.15, [Sprite::new(steps[0]), staff])?;
        glade.add_lamp(group, [38.0, -82.0], 0.7, CRYSTAL)?;
        Ok(Self { group, steps, walked: 0.0 })
    }

    pub(crate) fn walk(&mut self, things: &mut Layer, input: &Input, seconds: f32) -> Result {
        let heading = input.direction();
        let step = heading * Self::SPEED * seconds;
        self.walked = if heading == Vec2::ZERO { 0.0 } else { self.walked + step.length() };

        let pose = self.steps[(self.walked / Self::STRIDE).ceil() as usize % self.steps.len()];
        body_of(things, self.group)?.set_frame(pose)?;
        take_step(things, self.group, step)
    }
}

pub(crate) struct Creature {
    group: Handle,
    /// On the ground, and in the air.
    poses: [FrameId; 2],
    speed: f32,
    hop_height: f32,
    goal: Vec2,
    /// The seconds left before it sets off again.
    rest: f32,
}

impl Creature {
    const HOP_LENGTH: f32 = 48.0;

    pub(crate) fn spawn_all(glade: &mut Glade, art: &Sheet, rng: &mut Rng) -> Result<Vec<Self>> {
        let mut creatures = Vec::new();
        for (count, [sitting, leaping], speed, hop_height) in [
            (6, ["bunny_0", "bunny_1"], 105.0, 18.0),
            (4, ["slime", "slime"], 55.0, 14.0),
            (2, ["fox", "fox"], 85.0, 7.0),
        ] {
            let poses = [art.frame(sitting)?, art.frame(leaping)?];
            for _ in 0..count {
                let group = glade.stand(scatter(rng, CLEARING), 0.8, [Sprite::new(poses[0])])?;
                creatures.push(Self { group, poses, speed, hop_height, goal: scatter(rng, CLEARING), rest: rng.f32() });
            }
        }
        Ok(creatures)
    }

    pub(crate) fn group(&self) -> Handle {
        self.group
    }

    pub(crate) fn wander(&mut self, things: &mut Layer, rng: &mut Rng, seconds: f32) -> Result {
        self.rest -= seconds;
        if self.rest > 0.0 {
            return Ok(());
        }
        let way = self.goal - things.get(self.group)?.position();
        let step = way.clamp_length_max(self.speed * seconds);
        if step == way {
            (self.goal, self.rest) = (scatter(rng, CLEARING), 0.5 + rng.f32() * 2.5);
        }

        // Only the body leaves the ground. The group stays with its shadow, so a hop never changes the order.
        let hop = ((way - step).length() / Self::HOP_LENGTH).fract();
        let lift = 4.0 * hop * (1.0 - hop);
        let pose = self.poses[usize::from(lift > 0.4)];
        body_of(things, self.group)?.set_position([0.0, -lift * self.hop_height]).set_frame(pose)?;
        take_step(things, self.group, step)
    }
}

/// Moves a whole group, and mirrors it to face the way it goes.
fn take_step(things: &mut Layer, group: Handle, step: Vec2) -> Result {
    let mut group = things.edit(group)?;
    group.set_position((group.position() + step).clamp(WORLD.min, WORLD.max));
    if step.x != 0.0 {
        group.set_flip_x(step.x < 0.0);
    }
    Ok(())
}

/// The part that follows the shadow.
fn body_of(things: &mut Layer, group: Handle) -> Result<SpriteMut<'_, Flat, ()>> {
    let body = things.children(group)?.nth(1).ok_or("a walker has no body")?;
    Ok(things.edit(body)?)
}
