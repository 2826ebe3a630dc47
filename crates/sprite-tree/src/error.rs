use spriggan_sprite_store::SpriteError;

/// The most containers that a sprite can be inside.
pub const MAX_NESTING: usize = 32;

/// Why sprites could not be nested. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// A sprite could not be found or added.
    #[error(transparent)]
    Sprite(#[from] SpriteError),
    /// The sprite shows a picture, so it cannot hold others.
    #[error("sprite {0} is not a container: make one with `Sprite::container`")]
    NotAContainer(usize),
    /// A container would be inside itself.
    #[error("a container cannot go inside itself, or inside anything that it holds")]
    Cycle,
    /// A sprite would be inside more than [`MAX_NESTING`] containers.
    #[error("nesting {0} deep is over the limit of {MAX_NESTING}")]
    TooDeep(usize),
}
