use spriggan_sprite_atlas::AtlasError;
use spriggan_sprite_store::SpriteError;
use spriggan_sprite_tree::TreeError;

/// Why a panel could not be made or changed. A call that fails changes nothing.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PanelError {
    /// Neither the panel nor its frame has borders.
    #[error("the frame has no nine-slice borders: give the panel some")]
    NoBorders,
    /// The sprite is not one that `spawn_panel` made.
    #[error("the sprite is not a panel")]
    NotAPanel,
    /// Its frame or borders cannot be used.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
    /// It cannot be found, or has a value that makes no sense.
    #[error(transparent)]
    Sprite(#[from] SpriteError),
    /// It cannot hold its pieces.
    #[error(transparent)]
    Tree(#[from] TreeError),
}

spriggan_engine_core::debug_as_display!(PanelError);
