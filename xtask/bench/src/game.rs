//! The workloads that bare wgpu has no counterpart of.

use std::{collections::VecDeque, time::Duration};

use clap::ValueEnum;
use fastrand::Rng;
use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    entities::Entities,
    measure::Contender,
    ours,
    workload::{self, SPRITE_SIZE, TARGET_SIZE, Workload},
};

const STEP: Duration = Duration::from_nanos(16_666_667);
/// How many frames draw a sprite while the default dissolve takes it.
const FRAMES_DYING: u32 = 20;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Game {
    /// Still sprites, each with a palette swap, an outline and a running dissolve.
    Effects,
    /// Moving, animated, y-sorted enemies, of which a sixtieth are spawned, hit and killed each frame.
    Survivors,
    /// Moving entities of a hecs world.
    Ecs,
    /// The same, with ten times as many.
    EcsLarge,
    /// Moving entities at random depths, with 64 small textures among them.
    EcsTextures,
}

impl Game {
    pub(crate) fn count(self, full_count: u32) -> u32 {
        full_count.div_ceil(match self {
            Self::EcsLarge => 1,
            Self::Survivors => 50,
            _ => 10,
        })
    }

    pub(crate) fn contender(self, count: u32) -> Result<Box<dyn Contender>> {
        Ok(match self {
            Self::Effects => Box::new(Gallery::new(count)?),
            Self::Survivors => Box::new(Horde::new(count)?),
            Self::Ecs | Self::EcsLarge => Box::new(Entities::flat(count)?),
            Self::EcsTextures => Box::new(Entities::at_random_depths(count, 64)?),
        })
    }

    pub(crate) fn baseline(self, count: u32) -> Result<Option<Box<dyn Contender>>> {
        Ok(match self {
            Self::Effects => Some(ours::contender(Workload::Static, count)?),
            Self::Survivors => None,
            Self::Ecs | Self::EcsLarge => Some(ours::contender(Workload::Moving, count)?),
            Self::EcsTextures => Some(Box::new(Entities::at_random_depths(count, 1)?)),
        })
    }

    /// What Bevy does that is like it.
    pub(crate) fn in_bevy(self) -> Option<Workload> {
        matches!(self, Self::Ecs | Self::EcsLarge).then_some(Workload::Moving)
    }
}

struct Gallery {
    layer: Layer,
    renderer: SpriteRenderer,
}

impl Gallery {
    fn new(count: u32) -> Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([SPRITE_SIZE; 2]);
        let palette = Palette::new(Image::from_fn([4, 4], |x, y| Color::rgb(255 >> y, 64 * x as u8, 128))?)?;
        let mut layer = Layer::new(&atlas);
        for ((position, _), number) in workload::sprites(count).zip(0..) {
            let index = layer.add(disc.at(position))?;
            // So slow that nearly every pixel is still there to pay for.
            let dissolve = Dissolve::default().edge(0.1, Color::WHITE).seed(number).duration(Duration::from_secs(60));
            layer
                .edit(index)?
                .swap_palette(palette.row(number % 4))?
                .outline(Outline::default())?
                .dissolve(dissolve)?;
        }
        Ok(Self { layer, renderer: SpriteRenderer::new() })
    }
}

impl Contender for Gallery {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.layer.advance(STEP);
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }
}

/// Each sprite's own data is its speed.
struct Horde {
    units: Layer<f32>,
    renderer: SpriteRenderer,
    player: Handle,
    /// The living, oldest first.
    enemies: VecDeque<Handle>,
    /// How many are spawned, hit and killed in a frame.
    turnover: u32,
    enemy: Sprite,
    walk: ClipId,
    random: Rng,
}

impl Horde {
    fn new(count: u32) -> Result<Self> {
        let atlas = Atlas::new();
        let cells = atlas.add_grid(workload::disc()?, Grid::new([8, 8]))?;
        let (enemy, walk) = (Sprite::new(cells.frame(0)?).scale(2.0), atlas.add_clip(Clip::new(cells.frames()))?);
        let mut units = Layer::with_data(&atlas);
        units.enable_y_sort(YSort::default())?;
        let player =
            units.spawn_group(TARGET_SIZE.as_vec2() / 2.0, [enemy, enemy.at([8.0, -8.0]), enemy.scale(2.0)])?;
        let (renderer, random) = (SpriteRenderer::new(), Rng::with_seed(1));
        let turnover = count / 60;
        let mut horde = Self { units, renderer, player, enemies: VecDeque::new(), turnover, enemy, walk, random };
        // The dying make up the rest of the count.
        (0..count - turnover * FRAMES_DYING).try_for_each(|_| horde.spawn())?;
        // Until as many finish dying as begin.
        (0..30).try_for_each(|_| horde.simulate())?;
        Ok(horde)
    }

    fn spawn(&mut self) -> Result {
        let position = Vec2::new(self.random.f32(), self.random.f32()) * TARGET_SIZE.as_vec2();
        let enemy = self.units.spawn_with(self.enemy.at(position), 0.5 + self.random.f32())?;
        self.units.edit(enemy)?.play(self.walk)?;
        self.enemies.push_back(enemy);
        Ok(())
    }

    fn simulate(&mut self) -> Result {
        for _ in 0..self.turnover {
            self.spawn()?;
            self.units.edit(self.enemies[self.random.usize(..self.enemies.len())])?.flash(Flash::WHITE)?;
            if let Some(killed) = self.enemies.pop_front() {
                self.units.edit(killed)?.dissolve(Dissolve::default().then(Completion::Remove))?;
            }
        }
        let goal = self.units.edit(self.player)?.translate([0.5, 0.25]).position();
        let ColumnsMut { mut positions, data: speeds, .. } = self.units.columns_mut();
        for (position, speed) in positions.iter_mut().zip(speeds) {
            *position += (goal - *position).normalize_or_zero() * *speed;
        }
        self.units.advance(STEP);
        self.units.drain_effect_events().for_each(drop);
        Ok(())
    }
}

impl Contender for Horde {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.simulate()?;
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.units))?)
    }
}
