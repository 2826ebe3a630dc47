use spriggan_sprite_store::{Column, GpuColumn, SlotChange, Tracked};

/// How near each sprite of a depth-hosted layer is: 1 at the camera's near plane, and 0 at its far one. Floats are
/// densest near 0, which is where a perspective puts nearly all of a scene.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Depths {
    /// By slot. A depth that the program set is kept as it was given, negated, so that it reads back exactly.
    pub values: Tracked<f32>,
    /// What a new sprite gets.
    pub default: f32,
}

impl Depths {
    /// How near a slot is.
    pub fn nearness(&self, slot: usize) -> f32 {
        let value = self.values[slot];
        if value.is_sign_negative() { 1.0 + value } else { value }
    }

    /// One less that.
    pub fn depth(&self, slot: usize) -> f32 {
        let value = self.values[slot];
        if value.is_sign_negative() { -value } else { 1.0 - value }
    }
}

impl Column for Depths {
    fn follow(&mut self, change: SlotChange<'_>) {
        self.values.follow(change, self.default);
    }

    fn reserve(&mut self, capacity: usize) {
        self.values.reserve(capacity);
    }

    fn for_gpu(&mut self) -> Option<GpuColumn<'_>> {
        Some(self.values.for_gpu("nearness"))
    }
}
