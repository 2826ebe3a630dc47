//! Everyone who walks. They are sprites in the layer that the map's trees and houses are in.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, Tick, map::MapObject, prelude::*};

use crate::art::Art;

const HERO_SPEED: f32 = 72.0;
const STROLL_SPEED: f32 = 16.0;
/// How far the others stray from where the map put them.
const LEASH: f32 = 20.0;
/// A tile sorts by its cell's bottom edge, which is this far below the foot of a tree's trunk.
const FEET_BIAS: f32 = 5.0;

pub(crate) struct Character {
    pub(crate) name: String,
    pub(crate) says: String,
    pub(crate) sprite: Handle,
    pub(crate) position: Vec2,
    pub(crate) facing: Vec2,
    /// Only slimes have any.
    pub(crate) health: u32,
    pub(crate) knockback: Vec2,
    home: Vec2,
    stroll: Vec2,
    walks: [ClipId; 4],
}

pub(crate) struct Cast {
    /// The hero is the first.
    pub(crate) characters: Vec<Character>,
    walls: TileMap,
    land: Rect,
    outlined: Option<Handle>,
    rng: Rng,
}

impl Cast {
    pub(crate) fn spawn(
        world: &mut Layer,
        art: &Art,
        objects: &[MapObject],
        walls: TileMap,
        land: Rect,
    ) -> Result<Self> {
        let character = |object: &MapObject| {
            let sprite = world.spawn(Sprite::new(art.cast.frame(0)?))?;
            world.set_y_bias(sprite, FEET_BIAS)?;
            Ok(Character {
                name: object.name.clone(),
                says: object.properties.get("says").and_then(|says| says.as_str()).unwrap_or_default().into(),
                sprite,
                position: object.position,
                facing: Vec2::Y,
                health: if object.class == "slime" { 30 } else { 0 },
                knockback: Vec2::ZERO,
                home: object.position,
                stroll: Vec2::ZERO,
                walks: art.walks(&object.class)?,
            })
        };
        let characters = objects.iter().map(character).collect::<Result<_>>()?;
        Ok(Self { characters, walls, land: land.grown(-12.0), outlined: None, rng: Rng::with_seed(3) })
    }

    /// For a map that has been saved again.
    pub(crate) fn set_walls(&mut self, walls: TileMap, land: Rect) {
        (self.walls, self.land) = (walls, land.grown(-12.0));
    }

    pub(crate) fn hero(&self) -> &Character {
        &self.characters[0]
    }

    pub(crate) fn slimes(&self) -> usize {
        self.characters.iter().filter(|character| character.health > 0).count()
    }

    pub(crate) fn walk(&mut self, world: &mut Layer, steering: Vec2, tick: Tick) -> Result {
        // A long frame must not carry anyone through a wall.
        let seconds = tick.seconds().min(0.05);
        for (number, character) in self.characters.iter_mut().enumerate() {
            if self.rng.f32() < seconds * 0.8 {
                let goal = character.home + Vec2::from_angle(self.rng.f32() * TAU) * LEASH;
                character.stroll = (goal - character.position).normalize_or_zero() * f32::from(self.rng.bool());
            }
            let velocity = if number == 0 { steering * HERO_SPEED } else { character.stroll * STROLL_SPEED };
            // One axis at a time, to slide along walls.
            for axis in Vec2::AXES {
                let to = character.position + (velocity + character.knockback) * axis * seconds;
                let is_free = |side: f32| self.walls.get(self.walls.cell_at(to + Vec2::X * side)) == Tile::EMPTY;
                if self.land.contains(to) && is_free(-3.0) && is_free(3.0) {
                    character.position = to;
                }
            }
            character.knockback *= 1.0 - 10.0 * seconds;
            character.pose(world, velocity)?;
        }
        Ok(())
    }

    /// Outlines the character whose sprite this is, if it is one, and no other.
    pub(crate) fn point_at(&mut self, world: &mut Layer, sprite: Option<Handle>) -> Result<Option<&Character>> {
        let found = self.characters[1..].iter().find(|character| Some(character.sprite) == sprite);
        if let Some(mut last) = self.outlined.take().and_then(|last| world.edit(last).ok()) {
            last.stop_effect::<Outline>();
        }
        if let Some(character) = found {
            world.edit(*self.outlined.insert(character.sprite))?.outline(Outline::new(Color::WHITE))?;
        }
        Ok(found)
    }
}

impl Character {
    fn pose(&mut self, world: &mut Layer, velocity: Vec2) -> Result {
        let ways = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
        let heading = if velocity == Vec2::ZERO { self.facing } else { velocity };
        let way = (0..4).max_by(|&a, &b| heading.dot(ways[a]).total_cmp(&heading.dot(ways[b]))).unwrap_or(0);
        self.facing = ways[way];
        let mut sprite = world.edit(self.sprite)?;
        sprite.set_position(self.position).keep_playing(self.walks[way])?;
        if velocity == Vec2::ZERO && self.health == 0 {
            sprite.seek_frame(0)?;
        }
        Ok(())
    }
}
