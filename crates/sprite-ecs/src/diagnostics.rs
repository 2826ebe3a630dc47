use std::time::Duration;

use hecs::Entity;
use spriggan_sprite_batch::BatchStats;
use spriggan_sprite_store::SpriteError;

/// Something amiss in a world. The rest of it is still drawn.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// No active camera draws to the frame's target. The world is shown pixel for pixel, from its origin.
    #[error("there is no active camera")]
    NoCamera,
    /// Two cameras have the same target, viewport and order. Only the first draws.
    #[error("camera {second:?} has the target, viewport and order of {first:?}")]
    DoubledCamera {
        /// The one with the lower number.
        first: Entity,
        /// The other.
        second: Entity,
    },
    /// A camera has no pixel to draw to.
    #[error("camera {0:?} has a target or viewport with no area")]
    ZeroSizedCamera(Entity),
    /// A camera shows nothing.
    #[error("camera {0:?} has a zoom of zero, or a value that is not finite")]
    InvalidCamera(Entity),
    /// An entity is left out, because one of its ancestors has been despawned.
    #[error("{0:?} has a parent that no longer exists")]
    DeadParent(Entity),
    /// An entity is left out, because its ancestors go round in a ring.
    #[error("the parents of {0:?} go round in a ring")]
    ParentCycle(Entity),
    /// An entity is left out, because the batch refused it.
    #[error("{0:?}: {1}")]
    Sprite(Entity, #[source] SpriteError),
}

spriggan_engine_core::debug_as_display!(Fault);

/// What drawing a world took. The frame's own statistics have the bytes, submits and memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldStats {
    /// The sprites that were found.
    pub sprites: usize,
    /// The cameras that drew.
    pub cameras: usize,
    /// CPU time finding the cameras.
    pub camera_time: Duration,
    /// CPU time pushing the sprites.
    pub extract_time: Duration,
    /// The sum of what each camera made of them.
    pub views: BatchStats,
}
