use spriggan_sprite_store::{Column, GpuColumn, SlotChange, Tracked};

/// How near each sprite of a depth-hosted layer is: 1 at the camera's near plane, and 0 at its far one. Floats are
/// densest near 0, which is where a perspective puts nearly all of a scene.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Depths {
    /// By slot.
    pub nearness: Tracked<f32>,
    /// What a new sprite gets.
    pub default: f32,
}

impl Column for Depths {
    fn follow(&mut self, change: SlotChange<'_>) {
        self.nearness.follow(change, self.default);
    }

    fn reserve(&mut self, capacity: usize) {
        self.nearness.reserve(capacity);
    }

    fn for_gpu(&mut self) -> Option<GpuColumn<'_>> {
        Some(self.nearness.for_gpu("nearness"))
    }
}
