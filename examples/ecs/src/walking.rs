//! The game's own components and systems.

use fastrand::Rng;
use spriggan::{
    ecs::{Position, hecs::World},
    prelude::*,
};
use spriggan_example_support::scatter;

use crate::woods::WOODS;

pub(crate) struct Walker {
    /// Of length one, or zero to stand still.
    pub(crate) heading: Vec2,
    speed: f32,
}

impl Walker {
    pub(crate) fn new(speed: f32) -> Self {
        Self { heading: Vec2::ZERO, speed }
    }
}

pub(crate) struct Wanders {
    pub(crate) goal: Vec2,
}

pub(crate) fn wander(world: &mut World, rng: &mut Rng) {
    for (position, walker, Wanders { goal }) in world.query_mut::<(&Position, &mut Walker, &mut Wanders)>() {
        if position.distance(*goal) < 8.0 {
            *goal = scatter(rng, Rect::from_corners(*goal - 300.0, *goal + 300.0)).clamp(WOODS.min, WOODS.max);
        }
        walker.heading = (*goal - position.0).normalize_or_zero();
    }
}

pub(crate) fn walk(world: &mut World, seconds: f32) {
    for (position, flip, walker, steps) in
        world.query_mut::<(&mut Position, &mut Flip, &Walker, Option<&mut Animation>)>()
    {
        position.0 = (position.0 + walker.heading * walker.speed * seconds).clamp(WOODS.min, WOODS.max);
        if walker.heading.x != 0.0 {
            flip.x = walker.heading.x < 0.0;
        }
        match steps {
            Some(steps) if walker.heading == Vec2::ZERO && steps.frame_number() == 0 => steps.pause(),
            Some(steps) => steps.resume(),
            None => {}
        }
    }
}
