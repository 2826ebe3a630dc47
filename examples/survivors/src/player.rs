//! The mascot, and the wisps that circle it.

use std::f32::consts::TAU;

use spriggan::{Result, Tick, prelude::*};

use crate::{FIELD, Units};

const SPEED: f32 = 240.0;
const WISPS: usize = 8;
const WISP_COLOR: Color = Color::hex(0x7fe8ff);

pub(crate) struct Player {
    group: Handle,
    body: Handle,
    /// A glow for each wisp, then a star for each, and last the pool of light.
    pub(crate) light: Layer,
}

impl Player {
    pub(crate) fn spawn(units: &mut Units, art: &Sheet) -> Result<Self> {
        let group = units.spawn_group(Vec2::ZERO, [Sprite::new(art.frame("shadow")?)])?;
        let body = units.spawn_child(group, Sprite::new(art.frame("spriggan_0")?))?;
        units.spawn_child(group, Sprite::new(art.frame("staff")?).at([33.0, -48.0]).rotation(0.14))?;
        let walk = units.atlas().add_clip(Clip::new(art.numbered("spriggan")?).fps(9.0))?;
        units.edit(body)?.play(walk)?.outline(Outline::new(Color::hex(0xfff3d6)).width(2.0))?;

        let (glow, star) = (Sprite::new(art.frame("glow")?), Sprite::new(art.frame("star")?));
        let mut light = Layer::new(units.atlas()).with_blend(Blend::Additive);
        light.extend([glow.scale(1.3).tint(WISP_COLOR); WISPS])?;
        light.extend([star.scale(1.4); WISPS])?;
        light.add(glow.scale(8.0).tint(Color::hex(0x40341a)))?;
        Ok(Self { group, body, light })
    }

    /// Walks, and returns where it has got to.
    pub(crate) fn update(&mut self, units: &mut Units, direction: Vec2, tick: Tick) -> Result<Vec2> {
        let mut group = units.edit(self.group)?;
        let position = group.translate(direction * SPEED * tick.seconds()).position().clamp(FIELD.min, FIELD.max);
        group.set_position(position);
        if direction.x != 0.0 {
            group.set_flip_x(direction.x < 0.0);
        }
        units.edit(self.body)?.set_speed(direction.length())?;

        let wisps = self.wisps(position, tick);
        let places = wisps.into_iter().chain(wisps).chain([position]);
        for (light, place) in self.light.columns_mut().positions.iter_mut().zip(places) {
            *light = place - Vec2::new(0.0, 24.0);
        }
        Ok(position)
    }

    pub(crate) fn wisps(&self, position: Vec2, tick: Tick) -> [Vec2; WISPS] {
        std::array::from_fn(|number| {
            let (radius, pace) = if number % 2 == 0 { (170.0, 3.0) } else { (280.0, -2.0) };
            position + radius * Vec2::from_angle(number as f32 / WISPS as f32 * TAU + pace * tick.elapsed_seconds())
        })
    }

    pub(crate) fn hurt(&self, units: &mut Units) -> Result {
        let mut group = units.edit(self.group)?;
        if group.effect::<Shake>().is_none() {
            group.flash(Flash::new(Color::hex(0xff3040)))?.shake(Shake::default())?;
        }
        Ok(())
    }
}
