use spriggan_engine_core::Tick;
use spriggan_sprite_atlas::{Atlas, AtlasFrame};

use crate::{Look, Tracked};

/// What a [`Column`](crate::Column) may do to the sprites while time moves on. Slots that do not exist are ignored.
#[derive(Debug)]
pub struct Step<'a> {
    pub(crate) tick: Tick,
    pub(crate) atlas: &'a Atlas,
    pub(crate) looks: &'a mut Tracked<Look>,
    pub(crate) expired: &'a mut Vec<usize>,
}

impl<'a> Step<'a> {
    /// How far time moves.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The store's atlas.
    pub fn atlas(&self) -> &'a Atlas {
        self.atlas
    }

    /// Shows the frame of the store's atlas that has this [`index`](spriggan_sprite_atlas::FrameId::index).
    #[inline]
    pub fn show_frame(&mut self, slot: usize, index: u32) {
        if self.looks.get(slot).is_some_and(|look| look.frame_index() != index) {
            self.looks.edit()[slot].set_frame_index(index);
        }
    }

    /// Like [`show_frame`](Self::show_frame), keeping the sprite's scale and not its size. `frames` are the atlas's.
    #[inline]
    #[doc(hidden)]
    pub fn show_frame_to_scale(&mut self, slot: usize, index: u32, frames: &[AtlasFrame]) {
        if self.looks.get(slot).is_some_and(|look| look.frame_index() != index) {
            self.looks.edit()[slot].set_frame_to_scale(index, frames);
        }
    }

    /// Shows or hides a sprite.
    pub fn set_visible(&mut self, slot: usize, visible: bool) {
        if self.looks.get(slot).is_some_and(|look| look.is_visible() != visible) {
            self.looks.edit()[slot].set_visible(visible);
        }
    }

    /// Removes a sprite, once every column has had its step.
    pub fn remove(&mut self, slot: usize) {
        if slot < self.looks.len() {
            self.expired.push(slot);
        }
    }
}
