use spriggan_sprite_store::SpriteError;

/// Why a mesh was refused. A call that fails changes nothing.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mesh2dError {
    /// There is no such sprite, a frame cannot be used here, or a number is not finite or is out of range.
    #[error(transparent)]
    Sprite(#[from] SpriteError),
    /// The sprite was not added as a mesh.
    #[error("the sprite is not a mesh")]
    NotAMesh,
    /// An index is past the last vertex of its part.
    #[error("part {part} of the mesh has no vertex {index}: it has {len}")]
    NoSuchVertex {
        /// Which part, counted as they were pushed.
        part: usize,
        /// The index given.
        index: u32,
        /// How many vertices the part has.
        len: usize,
    },
    /// A part's indices do not come in threes.
    #[error("part {part} of the mesh has {len} indices, which is not three for each triangle")]
    BrokenTriangle {
        /// Which part, counted as they were pushed.
        part: usize,
        /// How many indices it has.
        len: usize,
    },
}

spriggan_engine_core::debug_as_display!(Mesh2dError);
