use spriggan_sprite_store::SpriteError;

/// Why a shape was refused. A call that fails changes nothing.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// There is no such sprite, or one of the shape's numbers is not finite or is out of range.
    #[error(transparent)]
    Sprite(#[from] SpriteError),
    /// The sprite was not added as a shape.
    #[error("the sprite is not a shape")]
    NotAShape,
    /// It has more of something than a shape can.
    #[error("a shape can have at most {limit} {what}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
}

spriggan_engine_core::debug_as_display!(ShapeError);

/// Products of two coordinates must still fit an `f32`.
const FARTHEST: f32 = 1e12;

pub(crate) fn check_numbers(values: &[f32], what: &'static str) -> Result<(), SpriteError> {
    values.iter().try_for_each(|&value| SpriteError::check_range(value, -FARTHEST..=FARTHEST, what))
}

pub(crate) fn check_lengths(values: &[f32], what: &'static str) -> Result<(), SpriteError> {
    values.iter().try_for_each(|&value| SpriteError::check_range(value, 0.0..=FARTHEST, what))
}

pub(crate) fn check_count(count: usize, limit: usize, what: &'static str) -> Result<(), ShapeError> {
    (count <= limit).then_some(()).ok_or(ShapeError::TooMany { what, limit })
}
