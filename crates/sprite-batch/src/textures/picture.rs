use std::sync::atomic::Ordering::Relaxed;

use spriggan_sprite_atlas::{AtlasError, FrameId};

use super::{cuts::Cuts, texture::TextureId};
use crate::{Texture, Textures};

/// What a sprite in a batch can show: a [`Texture`], a [`TextureId`], or a [`FrameId`] of an atlas that was
/// [added](Textures::add_atlas).
pub trait Picture: Sealed {}

impl Picture for Texture {}
impl Picture for TextureId {}
impl Picture for FrameId {}
impl<P: Picture + ?Sized> Picture for &P {}

pub trait Sealed {
    /// The number of its cut.
    fn cut_in(&self, textures: &mut Textures) -> Result<u32, AtlasError>;
}

impl Sealed for Texture {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        match textures.cuts.find(TextureId(self.0.last_id.load(Relaxed))) {
            Some(found) => Ok(found),
            None => textures.look_up(self, false)?.cut_in(textures),
        }
    }
}

impl Sealed for TextureId {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        Ok(textures.cuts.find(*self).unwrap_or(Cuts::SOLID))
    }
}

impl Sealed for FrameId {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        let Some(atlas) = self.atlas() else { return Ok(if *self == Self::SOLID { Cuts::SOLID } else { Cuts::EMPTY }) };
        let guest = textures.guests.iter_mut().find(|guest| guest.atlas.id() == atlas);
        guest.ok_or(AtlasError::ForeignFrame)?.cut(self.index(), &mut textures.cuts)
    }
}

impl<P: Sealed + ?Sized> Sealed for &P {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        P::cut_in(self, textures)
    }
}
