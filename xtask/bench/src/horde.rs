//! The `survivors` workloads.

use std::collections::VecDeque;

use fastrand::Rng;
use spriggan::{Files, FrameStats, Result, Target, prelude::*};

use crate::{
    game::STEP,
    measure::Contender,
    workload::{self, TARGET_SIZE},
};

/// How many frames draw a sprite while the default dissolve takes it.
const FRAMES_DYING: u32 = 20;

/// Each sprite's own data is its speed.
pub(crate) struct Horde {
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
    overlay: Layer,
    numbers: Vec<Handle>,
}

impl Horde {
    pub(crate) fn new(count: u32, numbers: u32) -> Result<Self> {
        let atlas = Atlas::new();
        let cells = atlas.add_grid(workload::disc()?, Grid::new([8, 8]))?;
        let (enemy, walk) = (Sprite::new(cells.frame(0)?).scale(2.0), atlas.add_clip(Clip::new(cells.frames()))?);
        let mut units = Layer::with_data(&atlas);
        units.enable_y_sort(YSort::default())?;
        let player =
            units.spawn_group(TARGET_SIZE.as_vec2() / 2.0, [enemy, enemy.at([8.0, -8.0]), enemy.scale(2.0)])?;
        let (renderer, random) = (SpriteRenderer::new(), Rng::with_seed(1));
        let turnover = count / 60;
        let (mut overlay, label) = (Layer::new(&atlas), Label::new(&digits(&atlas)?, 0).pivot([0.5, 1.0]));
        let numbers =
            (0..numbers).map(|_| Ok(overlay.spawn_label(Vec2::ZERO, label.clone())?)).collect::<Result<_>>()?;
        let enemies = VecDeque::new();
        let mut horde = Self { units, renderer, player, enemies, turnover, enemy, walk, random, overlay, numbers };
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
        for (&number, &enemy) in self.numbers.iter().zip(&self.enemies) {
            // Of one to three digits, so that glyphs come and go.
            self.overlay.set_text(number, self.random.u32(1..200))?;
            self.overlay.edit(number)?.set_position(self.units.get(enemy)?.position()).set_opacity(self.random.f32());
        }
        self.units.advance(STEP);
        self.units.drain_effect_events().for_each(drop);
        Ok(())
    }
}

impl Contender for Horde {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.simulate()?;
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, (&mut self.units, &mut self.overlay)))?)
    }
}

fn digits(atlas: &Atlas) -> Result<Font> {
    let glyph =
        |digit| format!("char id={} x={digit} y=0 width=6 height=10 xoffset=0 yoffset=0 xadvance=7\n", 48 + digit);
    let font = "common lineHeight=10\npage id=0 file=disc\n".to_owned() + &(0..10).map(glyph).collect::<String>();
    Ok(Font::read_bitmap(atlas, font.as_bytes(), &mut Files::from_fn(|_| workload::disc()))?)
}
