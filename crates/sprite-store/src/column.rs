use spriggan_engine_core::Resource;

use crate::{GpuColumn, SlotChange, Step};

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

    /// The values that shaders can read, if there are any.
    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        None
    }
}
