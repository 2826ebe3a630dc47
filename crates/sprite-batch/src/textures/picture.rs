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
    /// The number of its cut, or `None` if it shows nothing.
    fn cut_in(&self, textures: &mut Textures) -> Result<Option<u32>, AtlasError>;
}

impl Sealed for Texture {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<Option<u32>, AtlasError> {
        match textures.cuts.find(TextureId(self.0.last_id.load(Relaxed))) {
            None => textures.look_up(self, false).map(|id| textures.cuts.find(id)),
            found => Ok(found),
        }
    }
}

impl Sealed for TextureId {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<Option<u32>, AtlasError> {
        Ok(textures.cuts.find(*self).or(Some(Cuts::SOLID)))
    }
}

impl Sealed for FrameId {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<Option<u32>, AtlasError> {
        let Some(atlas) = self.atlas() else { return Ok((*self == Self::SOLID).then_some(Cuts::SOLID)) };
        let guest = textures.guests.iter_mut().find(|guest| guest.atlas.id() == atlas);
        guest.ok_or(AtlasError::ForeignFrame)?.cut(self.index(), &mut textures.cuts).map(Some)
    }
}

impl<P: Sealed + ?Sized> Sealed for &P {
    #[inline]
    fn cut_in(&self, textures: &mut Textures) -> Result<Option<u32>, AtlasError> {
        P::cut_in(self, textures)
    }
}
