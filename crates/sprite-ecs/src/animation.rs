//! Clips as components.

use std::collections::VecDeque;

use hecs::{Component, Entity, World};
use spriggan_engine_core::Tick;
use spriggan_sprite_animation::{Animation, ClipEventKind};
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_batch::Texture;

/// Something that an entity's clip did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityClipEvent {
    /// The entity, which may since have been despawned.
    pub entity: Entity,
    /// What its clip did.
    pub kind: ClipEventKind,
    /// How many times. It is one, unless a single step went through thousands of frames.
    pub times: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Clips {
    /// Of the last step.
    pub(crate) events: VecDeque<EntityClipEvent>,
    expired: Vec<Entity>,
}

impl Clips {
    pub(crate) fn advance(&mut self, world: &mut World, tick: Tick) {
        self.events.clear();
        self.advance_all::<Texture>(world, tick);
        self.advance_all::<FrameId>(world, tick);
        for entity in self.expired.drain(..) {
            // One with a clip of each kind may be here twice.
            let _ = world.despawn(entity);
        }
    }

    fn advance_all<F: Component>(&mut self, world: &mut World, tick: Tick) {
        for (entity, animation) in world.query_mut::<(Entity, &mut Animation<F>)>() {
            animation
                .advance_reporting(tick, |kind, times| self.events.push_back(EntityClipEvent { entity, kind, times }));
            self.expired.extend(animation.is_expired().then_some(entity));
        }
    }
}
