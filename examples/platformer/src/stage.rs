//! The sprites, lights and particles of one level.

use spriggan::{Result, prelude::*};

use crate::{
    art::Art,
    hero::{Hero, Terrain},
};

const FLAME: Color = Color::hex(0xffb048);
const FROST: Color = Color::hex(0x50d8ff);

pub(crate) struct Stage {
    pub(crate) terrain: Terrain,
    pub(crate) sprites: Layer,
    pub(crate) lights: Lights,
    /// Each entity of the level, with its sprite.
    pub(crate) things: Vec<(MapObject, Handle)>,
    hero: Handle,
    glow: FrameId,
}

impl Stage {
    pub(crate) fn new(art: &Art, level: &Level) -> Result<Self> {
        let (terrain, mut sprites, mut lights) = (Terrain::of(level)?, Layer::new(&art.atlas), Lights::new());
        sprites.set_pivot(Edge::Bottom)?;
        let ambient = level.property("ambient").and_then(Property::as_color);
        lights.add(Light2d::ambient(ambient.unwrap_or(Color::WHITE)))?;
        lights.add_occluder(Contours::union(terrain.walls.iter().map(|wall| wall.corners()))?)?;
        for ledge in &terrain.ledges {
            lights.add_occluder(Occluder::polyline([0.0, 1.0].map(|end| ledge.point_at([end, 0.25]))))?;
        }

        let (glow, mut things) = (art.cast.frame("glow")?, Vec::new());
        let motes = Emitter::new(glow).area(EmitterArea::Rect(level.bounds.size())).rate(30.0).lifetime(6.0);
        let motes = motes.speed(2.0..8.0).size(3.0..6.0).colors([Color::hex(0xd0ff90)]).fade_in(0.4).fade_out(0.4);
        let motes = sprites.spawn_emitter(level.bounds.center(), motes.additive().prewarm(7.0))?;
        sprites.set_sprite_lighting(motes, Lighting::UNLIT)?;

        for entity in level.objects().filter(|entity| entity.class != "Hero") {
            let clip = art.cast.clip(&entity.class.to_lowercase())?;
            things.push((entity.clone(), sprites.spawn_clip(entity.position, clip)?));
        }
        let hero = sprites.spawn_clip(Vec2::ZERO, art.cast.clip("idle")?)?;
        let lantern = Light2d::point([4.0, -10.0], 76.0).color(Color::hex(0xffe0a8));
        lights.add(lantern.shadows(Shadows::Soft(2.0)).follows(hero))?;

        let mut stage = Self { terrain, sprites, lights, things: things.clone(), hero, glow };
        for (entity, sprite) in things {
            match entity.class.as_str() {
                "Torch" => stage.kindle(sprite, 1.0)?,
                "Crystal" => stage.shine(sprite, FROST, 90.0, 1.6)?,
                "Ember" => stage.shine(sprite, FLAME, 30.0, 1.2)?,
                "Bat" => stage.sprites.set_sprite_lighting(sprite, Lighting::UNLIT)?,
                _ => {}
            }
        }
        Ok(stage)
    }

    /// Makes a sprite a source of light.
    fn shine(&mut self, sprite: Handle, color: Color, range: f32, intensity: f32) -> Result {
        self.sprites.set_sprite_lighting(sprite, Lighting::UNLIT)?;
        self.sprites.edit(sprite)?.set_brightness(1.3)?;
        let light = Light2d::point([0.0, -8.0], range).color(color).intensity(intensity);
        self.lights.add(light.shadows(Shadows::Soft(3.0)).follows(sprite))?;
        Ok(())
    }

    /// Gives a flame its light and its sparks. A torch's `size` is 1.
    pub(crate) fn kindle(&mut self, flame: Handle, size: f32) -> Result {
        let sparks = self.sparks().rate(7.0 * size * size).area(EmitterArea::Circle(3.0 * size)).prewarm(0.5);
        let above = self.sprites.get(flame)?.position() - Vec2::Y * 8.0 * size;
        self.emit(above, sparks.cone([0.0, -1.0], 1.0).speed(8.0..24.0 * size).lifetime(0.6..1.4 * size))?;
        self.shine(flame, FLAME, 96.0 * size, 2.8)
    }

    pub(crate) fn burst(&mut self, position: Vec2, count: u32) -> Result {
        let sparks = self.sparks().burst(0.0, count).drag(3.0).lifetime(0.3..0.8);
        self.emit(position, sparks.speed(20.0..30.0 + 3.0 * count as f32))
    }

    fn sparks(&self) -> Emitter {
        Emitter::new(self.glow).size(2.0..4.0).colors([Color::hex(0xfff0b0), FLAME, Color::hex(0xff4010)]).fade_out(0.4)
    }

    fn emit(&mut self, position: Vec2, emitter: Emitter) -> Result {
        let emitter = self.sprites.spawn_emitter(position, emitter.additive().remove_when_finished())?;
        self.sprites.edit(emitter)?.set_brightness(2.0)?;
        Ok(self.sprites.set_sprite_lighting(emitter, Lighting::UNLIT)?)
    }

    pub(crate) fn land(&mut self) -> Result {
        self.sprites.edit(self.hero)?.squash(Squash::new(0.25))?;
        Ok(())
    }

    pub(crate) fn show(&mut self, art: &Art, hero: &Hero, feet: Vec2, seconds: f32) -> Result {
        let mut sprite = self.sprites.edit(self.hero)?;
        sprite.set_position(feet).keep_playing(art.cast.clip(hero.pose())?)?;
        if hero.velocity.x.abs() > 1.0 {
            sprite.set_flip_x(hero.velocity.x < 0.0);
        }
        for (entity, sprite) in &self.things {
            self.sprites.edit(*sprite)?.set_position(entity.position + flight(entity, seconds));
        }
        Ok(())
    }
}

/// How far an entity has flown from where it was placed.
pub(crate) fn flight(entity: &MapObject, seconds: f32) -> Vec2 {
    entity.point("flies_to").map_or(Vec2::ZERO, |end| (end - entity.position) * (0.5 - 0.5 * (1.5 * seconds).cos()))
}
