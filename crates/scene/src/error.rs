use spriggan_engine_core::GpuError;

/// Whatever a [`Renderable`](crate::Renderable) fails with.
pub type ItemError = Box<dyn std::error::Error + Send + Sync>;

/// Why a scene could not be drawn or picked in. It is unchanged, and draws again once the cause is gone.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The device could not do it.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The camera sees nothing.
    #[error("the camera {0}")]
    BadCamera(&'static str),
    /// A light, the ambient light or the fog has a number with no meaning.
    #[error("the scene's {0} has a value that is not finite, or is out of range")]
    BadValue(&'static str),
    /// There are more lights than [`Light::MAX_COUNT`](crate::Light::MAX_COUNT).
    #[error("{0} lights are over the limit of {max}", max = crate::Light::MAX_COUNT)]
    TooManyLights(usize),
    /// The host's pass has no depth attachment.
    #[error("a scene needs a pass with a depth attachment")]
    NoDepth,
    /// One of the things in it failed.
    #[error("item {item} of the scene: {source}")]
    Item {
        /// Which, counted as they were given.
        item: usize,
        /// Why.
        source: ItemError,
    },
}

spriggan_engine_core::debug_as_display!(SceneError);
