//! Sprites whose frames a shader chooses, so that their looks do not say which they show.

use crate::{Family, GpuFrames, Slots};

impl<F: Family> Slots<F> {
    /// The [`index`](spriggan_sprite_atlas::FrameId::index) of the frame that a sprite shows.
    ///
    /// # Panics
    ///
    /// If there is no such slot.
    #[inline]
    pub fn frame_index(&self, slot: usize) -> u32 {
        let shown = self.gpu_frames().and_then(|frames| (frames.shown)(self, slot));
        shown.unwrap_or_else(|| self.looks[slot].frame_index())
    }

    /// Makes a sprite's look have the frame that it shows, at least until that next changes.
    #[doc(hidden)]
    #[inline]
    pub fn take_frame_back(&mut self, slot: usize) {
        match self.gpu_frames().map(|frames| frames.take_back).and_then(|take_back| take_back(self, slot)) {
            Some((index, true)) => self.looks.edit()[slot].set_frame_index(index),
            Some((index, false)) => {
                self.catch_up();
                self.looks.edit()[slot].set_frame_to_scale(index, self.atlas.contents().frames());
            }
            None => {}
        }
    }

    #[inline]
    fn gpu_frames(&self) -> Option<&GpuFrames<F>> {
        cfg_select! { feature = "gpu-clips" => self.gpu_frames.as_ref(), _ => None }
    }
}
