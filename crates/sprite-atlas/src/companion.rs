use std::sync::Arc;

use spriggan_engine_core::Image;

use crate::{AtlasError, Page};

/// A second picture that lies texel for texel over a page, so that each frame is trimmed and turned in it as in the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Companion {
    /// Which way the surface faces. It is data, so its bytes reach a shader as they are. Packing moves its texels and
    /// never changes them, so they are for the upright picture.
    Normal,
    /// The light that the surface gives off, as colour.
    Emissive,
}

/// # Companions
impl Page {
    /// Gives it a normal map or an emissive map.
    ///
    /// # Errors
    ///
    /// The two differ in size, or the page is a texture.
    pub fn with_companion(mut self, kind: Companion, image: impl Into<Arc<Image>>) -> Result<Self, AtlasError> {
        let image = image.into();
        if self.is_texture() {
            return Err(AtlasError::UnsuitableTexture("cannot have a companion"));
        } else if image.size() != self.size() {
            return Err(AtlasError::CompanionSize { picture: self.size(), companion: image.size() });
        }
        self.companions[kind as usize] = Some(image);
        Ok(self)
    }

    /// Its companion of a kind, if it has one. That has no pixels once the page's have been discarded.
    pub fn companion(&self, kind: Companion) -> Option<&Image> {
        self.companions[kind as usize].as_deref()
    }
}
