//! The sword, and the numbers that it knocks out of slimes.

use fastrand::Rng;
use spriggan::{Result, Tick, prelude::*};

use crate::{art::Art, cast::Cast};

const REACH: f32 = 20.0;
const KNOCKBACK: f32 = 130.0;
const NUMBER_SECONDS: f32 = 0.8;

pub(crate) struct Combat {
    /// Over the whole map.
    pub(crate) overlay: Layer,
    /// Each with its age.
    numbers: Vec<(Handle, f32)>,
    rng: Rng,
}

impl Combat {
    pub(crate) fn new(art: &Art) -> Self {
        let mut overlay = Layer::new(&art.atlas).with_order(i32::MAX);
        overlay.set_snaps_to_units(true);
        Self { overlay, numbers: Vec::new(), rng: Rng::with_seed(5) }
    }

    pub(crate) fn swing(&mut self, world: &mut Layer, cast: &mut Cast, art: &Art) -> Result {
        let (from, facing) = (cast.hero().position, cast.hero().facing);
        let arc = self.overlay.spawn(Sprite::new(art.slash.0).at(from - Vec2::Y * 8.0).rotation(facing.to_angle()))?;
        self.overlay.edit(arc)?.play(Play::new(art.slash.1).once().remove_when_finished())?;

        let mut fallen = Vec::new();
        for slime in cast.characters.iter_mut().filter(|character| character.health > 0) {
            if slime.position.distance(from + facing * 12.0) > REACH {
                continue;
            }
            let damage = self.rng.u32(10..15);
            (slime.health, slime.knockback) = (slime.health.saturating_sub(damage), facing * KNOCKBACK);
            world.edit(slime.sprite)?.flash(Flash::WHITE)?.squash(Squash::new(0.4))?;
            if slime.health == 0 {
                world
                    .edit(slime.sprite)?
                    .dissolve(Dissolve::default().edge(0.15, Color::WHITE).then(Completion::Remove))?;
                fallen.push(slime.sprite);
            }
            let number = Label::new(&art.font, damage).color(Color::hex(0xffd868)).pivot([0.5, 1.0]);
            self.numbers.push((self.overlay.spawn_label(slime.position - Vec2::Y * 12.0, number)?, 0.0));
        }
        cast.characters.retain(|character| !fallen.contains(&character.sprite));
        Ok(())
    }

    pub(crate) fn advance(&mut self, tick: Tick) -> Result {
        self.overlay.advance(tick);
        for (number, age) in &mut self.numbers {
            *age += tick.seconds() / NUMBER_SECONDS;
            self.overlay.edit(*number)?.translate([0.0, -24.0 * tick.seconds()]).set_opacity(3.0 * (1.0 - *age));
        }
        for (number, _) in self.numbers.extract_if(.., |(_, age)| *age >= 1.0) {
            self.overlay.remove(number)?;
        }
        Ok(())
    }
}
