use spriggan_sprite_store::SpriteError;

/// Why an emitter was refused. A call that fails changes nothing.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParticleError {
    /// There is no such sprite, a frame cannot be used here, or a number is not finite or is out of range.
    #[error(transparent)]
    Sprite(#[from] SpriteError),
    /// The sprite was not added as an emitter.
    #[error("the sprite is not an emitter")]
    NotAnEmitter,
    /// So many of one emitter's particles could be alive at once.
    #[error("{0} particles at once are over an emitter's limit of {max}", max = MAX_PARTICLES)]
    TooMany(u64),
}

spriggan_engine_core::debug_as_display!(ParticleError);

/// A shader counts through a run of births in an `f32`.
pub(crate) const MAX_PARTICLES: u32 = 1 << 24;
