//! All of a set of lights that is on the CPU.

use spriggan_sprite_2d::{LayerSlots, View};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::Quads;

use crate::{
    carrier::Views, followers::Followers, light_set::LightSet, occluder_set::OccluderSet, shadow::ShadowMaker,
};

/// What a set of lights has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LightStats {
    /// The lights that reach the view which it was last drawn in.
    pub visible: usize,
    /// How many shadows it has worked out since it was made. A still light among still occluders adds none.
    pub shadows_cast: u64,
}

#[derive(Debug, Default)]
pub(crate) struct World {
    pub(crate) lights: LightSet,
    pub(crate) occluders: OccluderSet,
    pub(crate) shadows: ShadowMaker,
    pub(crate) atlas: Option<Atlas>,
    pub(crate) views: Views,
    pub(crate) pixel_grid: Option<f32>,
    pub(crate) bands: Option<u32>,
    pub(crate) visible: usize,
}

impl World {
    pub(crate) fn has_followers(&self) -> bool {
        self.lights.has_followers() || self.occluders.has_followers()
    }

    /// Moves all that follows a sprite of `layer`.
    pub(crate) fn follow(&mut self, layer: &LayerSlots) {
        // A squash or a shake would make the light tremble, and cast its shadows again.
        let quads = Quads::of(layer).at_rest();
        self.lights.follow(&quads, self.views);
        self.occluders.follow(&quads, self.views);
    }

    pub(crate) fn set_views(&mut self, lights: View, camera: View) {
        let old = std::mem::replace(&mut self.views, Views { lights, camera });
        if old != self.views {
            self.lights.move_followers(self.views, old.lights != lights);
            self.occluders.move_followers(self.views, old.lights != lights);
        }
    }

    /// The atlas of the lights' pictures, if any has one.
    pub(crate) fn pictures(&self) -> Option<&Atlas> {
        self.atlas.as_ref().filter(|_| self.lights.pictures > 0)
    }

    /// It changes whenever the lights, the occluders or the pictures do.
    pub(crate) fn revision(&self) -> [u64; 3] {
        [self.lights.revision, self.occluders.revision, self.pictures().map_or(0, |atlas| atlas.contents().revision())]
    }
}
