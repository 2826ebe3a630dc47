use spriggan_sprite_atlas::AtlasError;

/// So that its square is finite too.
pub(crate) const LARGEST: f32 = 1e15;

/// Why a light or an occluder could not be added, found or changed. A call that fails changes nothing.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LightError {
    /// A value is NaN or infinite where that has no meaning.
    #[error("the {0} is not finite")]
    NotFinite(&'static str),
    /// A value is negative where that has no meaning, or is too large.
    #[error("the {0} is too small or too large")]
    OutOfRange(&'static str),
    /// The id's light or occluder has been removed.
    #[error("the light or occluder has been removed")]
    Removed,
    /// The id came from somewhere else.
    #[error("the id belongs to another set of lights")]
    ForeignId,
    /// A light has a picture, and its set has no atlas.
    #[error("a light's picture needs an atlas: make the set with `Lights::with_atlas`")]
    NoAtlas,
    /// A picture cannot be used.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
}

spriggan_engine_core::debug_as_display!(LightError);

pub(crate) fn check_between(value: f32, [least, most]: [f32; 2], what: &'static str) -> Result<(), LightError> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false if value.is_finite() => Err(LightError::OutOfRange(what)),
        false => Err(LightError::NotFinite(what)),
    }
}

pub(crate) fn check_size(value: f32, what: &'static str) -> Result<(), LightError> {
    check_between(value, [0.0, LARGEST], what)
}

pub(crate) fn check_place(values: impl IntoIterator<Item = f32>, what: &'static str) -> Result<(), LightError> {
    values.into_iter().try_for_each(|value| check_between(value, [-LARGEST, LARGEST], what))
}
