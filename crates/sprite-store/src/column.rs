use spriggan_engine_core::{Resource, Tick};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, FrameId};

use crate::{GpuColumn, Look, SlotChange, Tracked};

/// An extension's own values for the sprites of one store, which holds at most one column of each type.
pub trait Column: Resource {
    /// Keeps the values in step with the slots. A new column first gets a [`SlotChange::Resize`].
    fn follow(&mut self, change: SlotChange<'_>);

    /// Makes room for `capacity` slots in all, so that following does not allocate.
    fn reserve(&mut self, capacity: usize) {
        let _ = capacity;
    }

    /// Names the slots that cannot outlive `slot`, and are removed with it: all of them, however indirect.
    fn dependents(&self, slot: usize, each: &mut dyn FnMut(usize)) {
        let _ = (slot, each);
    }

    /// Moves time on.
    fn advance(&mut self, step: &mut Step<'_>) {
        let _ = step;
    }

    /// Names the frames that it has had [admitted](crate::Slots::admit) and still needs, besides those that sprites show.
    fn frames(&self, atlas: &Atlas, each: &mut dyn FnMut(FrameId)) {
        let _ = (atlas, each);
    }

    /// The values that shaders can read, if there are any.
    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        None
    }
}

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

    /// The [`index`](spriggan_sprite_atlas::FrameId::index) of the frame that a sprite shows.
    pub fn frame_index(&self, slot: usize) -> Option<u32> {
        self.looks.get(slot).map(Look::frame_index)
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
