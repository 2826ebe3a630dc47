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
}
