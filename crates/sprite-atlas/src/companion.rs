use std::sync::Arc;

use spriggan_engine_core::Image;

use crate::{Atlas, AtlasError, FrameId, Page, contents::page_of};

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

/// # Companions
impl Atlas {
    /// Gives the whole page that `frame` is on a normal map or an emissive map. It is for a page that a reader has added, such
    /// as a sheet's or a tile set's. A new version of that page comes without it.
    ///
    /// # Errors
    ///
    /// The frame is not on a page of this atlas, the page's pixels are not on the CPU, or the two differ in size.
    pub fn set_companion(
        &self,
        frame: FrameId,
        kind: Companion,
        image: impl Into<Arc<Image>>,
    ) -> Result<(), AtlasError> {
        let image = image.into();
        self.change(|contents| {
            let number =
                contents.frame(frame).and_then(|own| frame.atlas.map(|_| own.page).ok_or(AtlasError::ForeignFrame))?;
            let page = page_of(&contents.pages, number)?.clone().with_companion(kind, image)?;
            page.image().ok_or(AtlasError::NoPixels)?;
            contents.set_page(number, page);
            Ok(())
        })
    }
}
