use spriggan_sprite_2d::LayerSlots;
use spriggan_sprite_store::{Column, GpuColumn, ParentLink, SlotChange, Tracked};

/// How near each sprite of a depth-hosted layer is: 1 at the camera's near plane, and 0 at its far one. Floats are
/// densest near 0, which is where a perspective puts nearly all of a scene.
#[derive(Debug, Default)]
pub(crate) struct Depths {
    /// By slot. A depth that the program set is kept as it was given, negated, so that it reads back exactly.
    pub(crate) values: Tracked<f32>,
    /// What a new sprite gets.
    pub(crate) default: f32,
}

impl Depths {
    /// The twin of `hosted_vertex`.
    pub(crate) fn nearness(slots: &LayerSlots, slot: usize) -> f32 {
        let value = slots.column::<Self>().map_or(0.0, |depths| depths.values[ParentLink::root(slots.links(), slot)]);
        if value.is_sign_negative() { 1.0 + value } else { value }
    }

    /// One less its nearness.
    pub(crate) fn depth(&self, slot: usize) -> f32 {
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

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.values.for_gpu("nearness"))
    }
}

/// It does nothing in a layer that is not hosted, and uploads nothing if that is the value already.
pub(crate) fn set_nearness(slots: &mut LayerSlots, slot: usize, nearness: f32) {
    if let Some(depths) =
        slots.column_mut::<Depths>().filter(|depths| depths.values[slot].to_bits() != nearness.to_bits())
    {
        depths.values.edit()[slot] = nearness;
    }
}
