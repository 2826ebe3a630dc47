//! A hecs world of moving sprites.

use fastrand::Rng;
use spriggan::{
    FrameStats, Result, Target,
    ecs::{
        CameraBundle, Parent, Position, RenderOrder, Size, SpriteBundle, WorldRenderer,
        hecs::{Entity, World},
    },
    prelude::*,
};

use crate::{
    measure::Contender,
    workload::{self, SPRITE_SIZE, TARGET_SIZE},
};

struct Velocity(Vec2);

pub(crate) struct Entities {
    world: World,
    renderer: WorldRenderer,
}

impl Entities {
    pub(crate) fn flat(count: u32) -> Result<Self> {
        Self::new(count, 1, 0.0)
    }

    pub(crate) fn at_random_depths(count: u32, textures: usize) -> Result<Self> {
        Self::new(count, textures, 1000.0)
    }

    pub(crate) fn in_families(count: u32) -> Result<Self> {
        let mut this = Self::flat(count)?;
        let all: Vec<_> = this.world.query_mut::<(Entity, &Velocity)>().into_iter().map(|(entity, _)| entity).collect();
        for family in all.chunks(10) {
            for (&child, number) in family[1..].iter().zip(1..) {
                let Velocity(_) = this.world.remove_one(child)?;
                this.world.insert(child, (Parent(family[0]), Position(Vec2::from_angle(0.7 * number as f32) * 8.0)))?;
            }
        }
        Ok(this)
    }

    fn new(count: u32, textures: usize, depth: f32) -> Result<Self> {
        let (mut world, mut renderer, mut random) = (World::new(), WorldRenderer::new(), Rng::with_seed(2));
        let textures: Vec<_> = (0..textures).map(|number| Texture::new(format!("disc {number}"))).collect();
        for texture in &textures {
            renderer.textures_mut().replace(texture.key(), workload::disc()?)?;
        }
        CameraBundle::default().with(Position(TARGET_SIZE.as_vec2() / 2.0)).spawn(&mut world);
        for (position, velocity) in workload::sprites(count) {
            SpriteBundle::new(textures[random.usize(..textures.len())].clone())
                .with(Position(position))
                .with(Size(Vec2::splat(SPRITE_SIZE)))
                .with(RenderOrder::default().z(random.f32() * depth))
                .with(Velocity(velocity))
                .spawn(&mut world);
        }
        Ok(Self { world, renderer })
    }
}

impl Contender for Entities {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        let moving = self.world.query_mut::<(&mut Position, &mut Velocity)>().into_iter();
        moving.for_each(|(position, velocity)| workload::bounce(position, &mut velocity.0));
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.world))?)
    }

    fn phases(&self) -> Option<String> {
        let (stats, views) = (self.renderer.stats(), self.renderer.stats().views);
        let [extract, cull, sort, upload] = [stats.extract_time, views.cull_time, views.sort_time, views.upload_time]
            .map(|time| time.as_secs_f64() * 1e3);
        Some(format!("extract {extract:.2}, cull {cull:.2}, sort {sort:.2}, upload {upload:.2}"))
    }
}
