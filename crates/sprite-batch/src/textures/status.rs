use std::error::Error;

use spriggan_engine_core::{GpuError, UVec2};
use spriggan_sprite_atlas::AtlasError;

/// Why a texture shows white.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum TextureError {
    /// It was asked for, and the store has no way to fetch it.
    #[error("nothing has this key, and there is no loader")]
    NoLoader,
    /// The loader's own error.
    #[error("{0}")]
    Loader(#[source] Box<dyn Error + Send + Sync>),
    /// The loader dropped its [`Load`](crate::Load), or panicked.
    #[error("the loader gave no answer")]
    Unanswered,
    /// The image is empty, or a frame does not fit it.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
    /// The image is too large for the device.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

spriggan_engine_core::debug_as_display!(TextureError);

/// Where the image of one key has got to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TextureState<'a> {
    /// Nothing has asked for it since it was last unloaded.
    Unloaded,
    /// It is on its way. Meanwhile it shows the image that it had, or white.
    Loading,
    /// It is there, and has this size.
    Ready(UVec2),
    /// It shows white, or its last good image if a watched file has gone bad.
    Failed(&'a TextureError),
}

/// What a [`Textures`](crate::Textures) holds now, and counts of what has happened in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureStats {
    /// Keys that have an image.
    pub resident: usize,
    /// Four for each pixel of those. A frame's `memory` is what the GPU really holds.
    pub resident_bytes: u64,
    /// Loads that are on their way.
    pub loading: usize,
    /// Loads that failed, and images that the device could not take.
    pub failures: u64,
    /// Failed loads that were tried again.
    pub retries: u64,
    /// Loads that were started again by `reload` or a changed file.
    pub reloads: u64,
    /// Images that were given by `replace`.
    pub replacements: u64,
    /// Answers that came after their load had been overtaken.
    pub discarded: u64,
}
