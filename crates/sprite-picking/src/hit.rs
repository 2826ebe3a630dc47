use spriggan_engine_core::Vec2;

/// A sprite that was picked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Which of the layers it is in, counted as they were given.
    pub layer: usize,
    /// Its index there.
    pub index: usize,
    /// The index of the outermost container that it is in, or else its own.
    pub root: usize,
    /// Its handle, or if it has none, that of the nearest container around it that has one. So a group is picked as
    /// one.
    #[cfg(feature = "handle")]
    pub handle: Option<spriggan_sprite_handle::Handle>,
    /// The point that was hit, in fractions of its untrimmed picture from the top left as the artist drew it, whatever
    /// its flips and rotation.
    pub uv: Vec2,
    /// The same point in its layer.
    pub point: Vec2,
}

/// Why a pick has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PickError {
    /// An alpha test met a sprite whose pixels are only on the GPU.
    #[error("sprite {index} of layer {layer} has no pixels on the CPU to test: pick it by its rectangle")]
    NoPixels {
        /// Which of the layers or systems it is in.
        layer: usize,
        /// Its index there.
        index: usize,
    },
}
