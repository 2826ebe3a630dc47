//! What lets another crate push one thing, such as a label, as many sprites.

use std::any::Any;

use spriggan_engine_core::{
    Vec2,
    glam::{Affine2, Mat2},
};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{Batch, BatchSprite, PartValues};

impl Batch {
    /// Pushes the parts of one thing, whose pictures are in `atlas`, so that they are drawn in the order they are given.
    #[doc(hidden)]
    pub fn push_parts(&mut self, atlas: &Atlas, parts: impl Iterator<Item = BatchSprite>) -> Result<(), SpriteError> {
        let (first, solid) = (self.len(), self.textures.solid_among(atlas)?);
        self.extend(parts)?;
        // White would be grouped apart from the atlas's own pictures.
        for look in self.columns.looks[first..].iter_mut().filter(|look| look.is_solid()) {
            look.set_region(solid, look.takes_frame_size());
            self.columns.regions_seen.add(solid);
        }
        Ok(())
    }

    /// The values of this type. A batch keeps one type of them.
    #[doc(hidden)]
    pub fn part_values<V: PartValues + Default>(&mut self) -> Option<&mut V> {
        let values = self.part_values.get_or_insert_with(|| Box::<V>::default());
        (&mut **values as &mut dyn Any).downcast_mut()
    }
}

impl BatchSprite {
    /// A sprite that lies in this one as it would in a container.
    #[doc(hidden)]
    pub fn part(&self, part: Sprite) -> Self {
        let (whole, own) = (self.sprite.into_parts(), part.into_parts());
        let sprite = part.tint(whole.look.tint() * own.look.tint()).z(whole.z).visible(whole.look.is_visible());
        let axes: Mat2 = whole.look.axes();
        if axes == Mat2::IDENTITY {
            return Self { sprite: sprite.at(whole.position + own.position), ..*self };
        }
        let inner = Affine2::from_mat2_translation(axes, whole.position + axes * own.position);
        Self { sprite: sprite.at(Vec2::ZERO), transform: Some(self.transform.unwrap_or_default() * inner), ..*self }
    }
}
