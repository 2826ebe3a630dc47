//! The enemies.

use std::{f32::consts::TAU, time::Duration};

use fastrand::Rng;
use spriggan::{EffectKind, Result, Tick, prelude::*};

use crate::Units;

const SPAWNS_PER_SECOND: f32 = 70.0;
const SPAWN_DISTANCE: f32 = 950.0;
const WISP_REACH: f32 = 62.0;
const BITE_REACH: f32 = 46.0;
const KNOCKBACK: f32 = 26.0;
const DEATH: Dissolve = Dissolve::new(Pattern::Noise)
    .edge(0.3, Color::hex(0x7fe8ff))
    .duration(Duration::from_millis(600))
    .then(Completion::Remove);

#[derive(Clone, Copy)]
pub(crate) struct Enemy {
    speed: f32,
    health: u8,
}

struct Breed {
    sprite: Sprite,
    clip: ClipId,
    enemy: Enemy,
}

pub(crate) struct Horde {
    breeds: Vec<Breed>,
    /// How many are due.
    owed: f32,
    rng: Rng,
    pub(crate) banished: usize,
}

impl Horde {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet, rng: Rng) -> Result<Self> {
        let mut breeds = Vec::new();
        for (frames, speed, health) in [
            (art.numbered("bunny")?, 110.0, 1),
            (vec![art.frame("slime")?], 70.0, 2),
            (vec![art.frame("owl")?], 90.0, 2),
        ] {
            let sprite = Sprite::new(frames[0]).scale(0.8);
            breeds.push(Breed {
                sprite,
                clip: atlas.add_clip(Clip::new(frames).fps(6.0))?,
                enemy: Enemy { speed, health },
            });
        }
        Ok(Self { breeds, owed: 0.0, rng, banished: 0 })
    }

    pub(crate) fn spawn(&mut self, units: &mut Units, player: Vec2, tick: Tick) -> Result {
        self.owed += SPAWNS_PER_SECOND * tick.seconds();
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let Breed { sprite, clip, enemy } = &self.breeds[self.rng.usize(..self.breeds.len())];
            let position = player + SPAWN_DISTANCE * Vec2::from_angle(self.rng.f32() * TAU);
            let spawned = units.spawn_with(sprite.at(position), Some(*enemy))?;
            units.edit(spawned)?.play(Play::new(*clip).speed(0.8 + 0.4 * self.rng.f32()))?;
        }
        Ok(())
    }

    pub(crate) fn chase(&self, units: &mut Units, player: Vec2, tick: Tick) {
        let ColumnsMut { mut positions, mut looks, data, .. } = units.columns_mut();
        for (index, enemy) in data.iter().enumerate() {
            let Some(enemy) = enemy else { continue };
            let way = (player - positions[index]).normalize_or_zero();
            positions[index] += way * enemy.speed * tick.seconds();
            if looks[index].flip().x != (way.x < 0.0) {
                looks[index].set_flip_x(way.x < 0.0);
            }
        }
    }

    /// Hurts those that touch a wisp or the player. Returns whether any touched the player.
    pub(crate) fn fight(&mut self, units: &mut Units, player: Vec2, wisps: &[Vec2]) -> Result<bool> {
        let mut was_bitten = false;
        for index in 0..units.len() {
            let mut unit = units.edit(index)?;
            let (Some(enemy), position) = (*unit.data(), unit.position()) else { continue };
            let bites = position.distance(player) < BITE_REACH;
            let is_hit = bites || wisps.iter().any(|wisp| wisp.distance(position) < WISP_REACH);
            if is_hit && unit.effect::<Flash>().is_none() {
                was_bitten |= bites;
                unit.translate((position - player).normalize_or_zero() * KNOCKBACK);
                unit.flash(Flash::WHITE)?.squash(Squash::new(0.35))?;
                *unit.data_mut() = Some(Enemy { health: enemy.health - 1, ..enemy }).filter(|enemy| enemy.health > 0);
                if unit.data().is_none() {
                    unit.pause().dissolve(DEATH.grains([12.0; 2]).seed(self.rng.u32(..)))?;
                }
            }
        }
        Ok(was_bitten)
    }

    /// Returns whether there were any.
    pub(crate) fn count_the_dead(&mut self, units: &mut Units) -> bool {
        let dead = units.drain_effect_events().filter(|event| event.kind == EffectKind::Dissolve).count();
        self.banished += dead;
        dead > 0
    }
}
