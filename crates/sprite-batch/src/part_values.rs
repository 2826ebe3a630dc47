use spriggan_engine_core::Resource;
use spriggan_sprite_2d::LayerSlots;

/// Values that another crate keeps for some of a batch's sprites, by the order that those were pushed in.
pub trait PartValues: Resource {
    /// Forgets all but those of the first `len` sprites.
    fn truncate(&mut self, len: usize);

    /// How far a sprite reaches past its picture, in the units of its size.
    fn margin(&self, pushed: u32) -> f32;

    /// Gives the values of some sprites to the slots of the layer that draws them, from `start` on.
    fn write(&self, layer: &mut LayerSlots, start: usize, pushed: &[u32]);
}
