//! Fills the world.

use fastrand::Rng;
use spriggan::{
    Result,
    ecs::{
        hecs::{Entity, World},
        *,
    },
    prelude::*,
};
use spriggan_example_support::{scatter, walk_cycle};

use crate::walking::{Walker, Wanders};

pub(crate) const WOODS: Rect = Rect { min: Vec2::new(-1500.0, -1100.0), max: Vec2::new(1500.0, 1100.0) };

pub(crate) const GROUND: i32 = -2;
const SHADOWS: i32 = -1;
pub(crate) const LIGHT: i32 = 1;

const EVENING: Color = Color::hex(0xcbc3c3);
const LAMPLIGHT: Color = Color::hex(0xffb04a);

pub(crate) struct Woods<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) art: &'a Sheet,
    pub(crate) rng: Rng,
}

impl Woods<'_> {
    pub(crate) fn plant(&mut self) -> Result {
        let land = WOODS.grown(1200.0).size();
        SpriteBundle::new(self.art.frame("turf")?)
            .with(Size(land))
            .with(Tiling::times(land / 128.0))
            .with(Sampling::LINEAR.wrap(Wrap::Repeat).mipmaps(true))
            .with(Tint(Color::hex(0x7c9ca8)))
            .with(RenderOrder::layer(GROUND))
            .spawn(self.world);

        for _ in 0..900 {
            let feet = scatter(&mut self.rng, WOODS.grown(300.0));
            // Groves, with winding glades between them.
            if (feet.x / 330.0 + (feet.y / 270.0).sin()).cos() + (feet.y / 240.0).cos() < -0.25 {
                let tree = ["pine", "pine", "pine", "oak", "birch", "autumn_oak"][self.rng.usize(..6)];
                let scale = 0.65 + self.rng.f32() * 0.3;
                self.stand(tree, feet, scale)?;
            }
        }
        for (name, count) in [("bush", 60), ("rock", 50), ("stump", 24), ("mushroom", 70), ("lantern_post", 26)] {
            for _ in 0..count {
                let (feet, scale) = (scatter(&mut self.rng, WOODS), 0.6 + self.rng.f32() * 0.35);
                let thing = self.stand(name, feet, scale)?;
                if name == "lantern_post" {
                    self.light(thing, [14.0, -100.0], LAMPLIGHT)?;
                }
            }
        }
        for (name, count) in [("grass", 1300), ("flower_0", 220), ("flower_1", 220), ("flower_2", 220)] {
            for _ in 0..count {
                let plant = SpriteBundle::new(self.art.frame(name)?).with(Position(scatter(&mut self.rng, WOODS)));
                plant
                    .with(Scale(Vec2::splat(0.5 + self.rng.f32() * 0.3)))
                    .with(Tint(EVENING))
                    .with(SortByY)
                    .spawn(self.world);
            }
        }
        Ok(())
    }

    pub(crate) fn add_creatures(&mut self) -> Result {
        let hop = Animation::new(Clip::new([self.art.frame("bunny_0")?, self.art.frame("bunny_1")?]).fps(5.0))?;
        for (name, count, speed) in [("bunny_0", 60, 95.0), ("slime", 30, 35.0), ("fox", 16, 75.0)] {
            for _ in 0..count {
                let feet = scatter(&mut self.rng, WOODS);
                let creature = self.stand(name, feet, 0.8)?;
                self.world.insert(creature, (Walker::new(speed), Wanders { goal: feet }))?;
                if name == "bunny_0" {
                    self.world.insert_one(creature, hop.clone())?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn add_player(&mut self) -> Result<Entity> {
        let player = self.stand("spriggan_0", Vec2::ZERO, 1.0)?;
        self.world.insert(player, (Walker::new(220.0), Animation::new(Clip::new(walk_cycle(self.art)?))?))?;
        let staff = SpriteBundle::new(self.art.frame("staff")?).with(Parent(player)).with(Position::new(33.0, -48.0));
        let staff = staff.with(Rotation(0.14)).with(RenderOrder::default().order(1)).spawn(self.world);
        self.light(staff, [0.0, -34.0], Color::hex(0x58b8d8))?;
        Ok(player)
    }

    /// Something that stands on the ground, with its shadow as a child.
    fn stand(&mut self, name: &str, feet: Vec2, scale: f32) -> Result<Entity> {
        let body = SpriteBundle::new(self.art.frame(name)?).with(Position(feet)).with(Scale(Vec2::splat(scale)));
        let body = body.with(Tint(EVENING)).with(Flip::NONE).with(SortByY).spawn(self.world);
        let shadow = SpriteBundle::new(self.art.frame("shadow")?).with(Parent(body)).with(Scale::new(0.85, 0.85));
        shadow.with(RenderOrder::layer(SHADOWS)).spawn(self.world);
        Ok(body)
    }

    fn light(&mut self, carrier: Entity, offset: [f32; 2], color: Color) -> Result {
        for (scale, opacity) in [(0.9, 0.8), (4.0, 0.3)] {
            SpriteBundle::new(self.art.frame("glow")?)
                .with(Parent(carrier))
                .with(Position(offset.into()))
                .with(Scale::new(scale, scale))
                .with(Tint(color.with_alpha(opacity)))
                .with(Blend::Additive)
                .with(RenderOrder::layer(LIGHT))
                .spawn(self.world);
        }
        Ok(())
    }
}
