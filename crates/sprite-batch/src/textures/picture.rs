use std::sync::atomic::Ordering::Relaxed;

use spriggan_sprite_atlas::{AtlasError, FrameId};

use super::{regions::Regions, texture::TextureId};
use crate::{Texture, Textures};

/// What a sprite in a batch can show: a [`Texture`], a [`TextureId`], or a [`FrameId`] of an atlas that was
/// [added](Textures::add_atlas).
pub trait Picture: Sealed {}

impl Picture for Texture {}
impl Picture for TextureId {}
impl Picture for FrameId {}
impl<P: Picture + ?Sized> Picture for &P {}

pub trait Sealed {
    /// The number of its region.
    fn region_in(&self, textures: &mut Textures) -> Result<u32, AtlasError>;
}

impl Sealed for Texture {
    #[inline]
    fn region_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        match textures.regions.find(TextureId(self.0.last_id.load(Relaxed))) {
            Some(found) => Ok(found),
            None => textures.look_up(self, false)?.region_in(textures),
        }
    }
}

impl Sealed for TextureId {
    #[inline]
    fn region_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        Ok(textures.regions.find(*self).unwrap_or(Regions::SOLID))
    }
}

impl Sealed for FrameId {
    #[inline]
    fn region_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        let Some(atlas) = self.atlas() else {
            return Ok(if *self == Self::SOLID { Regions::SOLID } else { Regions::EMPTY });
        };
        let added = textures.user_atlases.iter_mut().find(|added| added.atlas.id() == atlas);
        added.ok_or(AtlasError::ForeignFrame)?.region(*self, &mut textures.regions)
    }
}

impl<P: Sealed + ?Sized> Sealed for &P {
    #[inline]
    fn region_in(&self, textures: &mut Textures) -> Result<u32, AtlasError> {
        P::region_in(self, textures)
    }
}
