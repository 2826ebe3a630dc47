//! A world's lights.

use std::collections::BTreeSet;

use spriggan_engine_core::{Vec2, glam::Vec3};
use spriggan_sprite_2d::{Flat, Rect};
use spriggan_sprite_store::Quads;

use crate::{
    carrier::{Carrier, Sighting, Views},
    error::LARGEST,
    followers::Followers,
    light::{Light2d, LightKind},
    shadow::Shadow,
    slab::Slab,
};

/// The circle of a light that is off, or of an empty slot. Nothing compares as near it.
const OFF: Vec3 = Vec3::new(0.0, 0.0, f32::NAN);

#[derive(Debug)]
pub(crate) struct Placed {
    pub(crate) light: Light2d,
    /// Where it is in the world, and the way that it shines there.
    pub(crate) position: Vec2,
    pub(crate) aim: Vec2,
    /// The first is the one that was last used.
    pub(crate) shadows: Vec<Shadow>,
    carrier: Option<Carrier>,
}

#[derive(Debug, Default)]
pub(crate) struct LightSet {
    pub(crate) slab: Slab<Placed>,
    /// It changes whenever any light does.
    pub(crate) revision: u64,
    /// How many have a picture.
    pub(crate) pictures: usize,
    /// Whether any has ever been directional.
    pub(crate) has_had_suns: bool,
    /// By slot, the position of each and the square of its range. These are all that is read of a light which is out of view.
    circles: Vec<Vec3>,
    followers: BTreeSet<usize>,
}

impl LightSet {
    pub(crate) fn add(&mut self, light: Light2d, views: Views) -> usize {
        let slot =
            self.slab.insert(Placed { light, position: Vec2::ZERO, aim: Vec2::X, shadows: Vec::new(), carrier: None });
        self.circles.resize(self.slab.slot_count(), OFF);
        self.followers.extend(light.follows.map(|_| slot));
        self.pictures += usize::from(light.picture.is_some());
        self.place(slot, views);
        slot
    }

    pub(crate) fn set(&mut self, slot: usize, light: Light2d, views: Views) {
        let Some(placed) = self.slab.get_mut(slot).filter(|placed| placed.light != light) else { return };
        let old = std::mem::replace(&mut placed.light, light);
        if old.follows != light.follows {
            placed.carrier = None;
            _ = if light.follows.is_some() { self.followers.insert(slot) } else { self.followers.remove(&slot) };
        }
        if old.is_local() != light.is_local() {
            placed.shadows.clear();
        }
        self.pictures = self.pictures + usize::from(light.picture.is_some()) - usize::from(old.picture.is_some());
        self.place(slot, views);
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        let Some(Placed { light, .. }) = self.slab.remove(slot) else { return };
        self.followers.remove(&slot);
        self.pictures -= usize::from(light.picture.is_some());
        (self.circles[slot], self.revision) = (OFF, self.revision + 1);
    }

    pub(crate) fn is_on(&self, slot: usize) -> bool {
        !self.circles[slot].z.is_nan()
    }

    /// The slots of the lights that reach any of `area`.
    pub(crate) fn reaching(&self, area: Rect) -> impl Iterator<Item = usize> {
        let reaches = move |circle: &Vec3| {
            circle.truncate().max(area.min).min(area.max).distance_squared(circle.truncate()) < circle.z
        };
        self.circles.iter().enumerate().filter_map(move |(slot, circle)| reaches(circle).then_some(slot))
    }

    /// Moves those that follow a sprite of one layer.
    pub(crate) fn follow(&mut self, quads: &Quads<'_, Flat>, views: Views) {
        self.each_follower(|this, slot| {
            let Some(placed) = this.slab.get_mut(slot) else { return };
            let carrier = match placed.light.follows.map(|sprite| Sighting::of(sprite, quads)) {
                Some(Sighting::Shown(carrier, _)) => Some(carrier),
                Some(Sighting::Hidden) => None,
                Some(Sighting::Removed) => return this.remove(slot),
                Some(Sighting::Elsewhere) | None => return,
            };
            if std::mem::replace(&mut placed.carrier, carrier) != carrier {
                this.place(slot, views);
            }
        });
    }
}

impl Followers for LightSet {
    fn followers(&self) -> &BTreeSet<usize> {
        &self.followers
    }

    fn carrier(&self, slot: usize) -> Option<Carrier> {
        self.slab.get(slot)?.carrier
    }

    fn place(&mut self, slot: usize, views: Views) {
        self.revision += 1;
        let Some(placed @ &mut Placed { light, carrier, .. }) = self.slab.get_mut(slot) else { return };
        let own = (light.position, if light.rotation == 0.0 { Vec2::X } else { Vec2::from_angle(light.rotation) });
        let found = match light.follows {
            None => Some(own),
            Some(_) => carrier.and_then(|carrier| carrier.offsets(views)).map(|to_world| {
                (to_world.transform_point2(own.0), to_world.transform_vector2(own.1).normalize_or(Vec2::X))
            }),
        };
        let found =
            found.filter(|(position, _)| light.intensity > 0.0 && position.abs().max_element() <= 2.0 * LARGEST);
        self.has_had_suns |= light.kind == LightKind::Directional;
        let reach = if light.is_local() { light.range * light.range } else { f32::INFINITY };
        self.circles[slot] = found.map_or(OFF, |(position, _)| position.extend(reach));
        (placed.position, placed.aim) = found.unwrap_or(own);
    }
}
