//! The pictures that a map has put in its atlas.

use std::{collections::HashMap, sync::Arc};

use spriggan_engine_core::Image;
use spriggan_sprite_atlas::{FrameId, Lease};

use crate::MapFault;

/// By address, since two paths may lead to one picture. What was read outlives the build, so no address is reused.
pub(super) struct AddedPictures(HashMap<*const Image, FrameId>, Lease);

impl AddedPictures {
    /// The frames and clips that are made of them go with `lease` too.
    pub(super) fn new(lease: &Lease) -> Self {
        Self(HashMap::new(), lease.clone())
    }

    /// The whole of `image`, which is added the first time.
    pub(super) fn frame(&mut self, image: &Arc<Image>) -> Result<FrameId, MapFault> {
        if let Some(&known) = self.0.get(&Arc::as_ptr(image)) {
            return Ok(known);
        }
        Ok(*self.0.entry(Arc::as_ptr(image)).or_insert(self.1.add_image(Arc::clone(image))?))
    }

    /// The same with companions. Another tile set may have the picture without them, so it is a page of its own.
    #[cfg(feature = "companions")]
    pub(super) fn frame_with(
        &mut self,
        image: &Arc<Image>,
        companions: &[(spriggan_sprite_atlas::Companion, Arc<Image>)],
    ) -> Result<FrameId, MapFault> {
        if companions.is_empty() {
            return self.frame(image);
        }
        let page = spriggan_sprite_atlas::Page::from(Arc::clone(image));
        let page = companions.iter().try_fold(page, |page, (kind, map)| page.with_companion(*kind, Arc::clone(map)))?;
        Ok(self.1.add_image(page)?)
    }
}
