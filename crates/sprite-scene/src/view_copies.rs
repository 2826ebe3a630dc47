use std::sync::{Arc, Weak};

use spriggan_engine_core::Resource;
use spriggan_sprite_2d::LayerSlots;
use spriggan_sprite_store::{Column, SlotChange};

/// Stands for one view, for as long as that lives.
#[derive(Debug, Default)]
pub(crate) struct ViewToken(Arc<()>);

/// An anchored layer's positions are different in each view, and two views may both prepare before either renders. So
/// each has a GPU copy of its own, and those that are not in use wait here.
#[derive(Debug, Default)]
pub(crate) struct ViewCopies {
    current: Weak<()>,
    waiting: Vec<(Weak<()>, Box<dyn Resource>)>,
}

impl ViewCopies {
    /// Gives the layer the copy that belongs to `view`.
    pub(crate) fn switch_to(slots: &mut LayerSlots, view: &ViewToken) {
        let (wanted, held) = (Arc::downgrade(&view.0), slots.gpu_copy.take());
        let this = slots.column_or_default::<Self>();
        this.waiting.retain(|(view, _)| view.strong_count() > 0);
        let previous = std::mem::replace(&mut this.current, wanted);
        if previous.ptr_eq(&this.current) {
            slots.gpu_copy = held;
            return;
        }
        this.waiting.extend(held.map(|copy| (previous, copy)));
        let found = this.waiting.iter().position(|(view, _)| view.ptr_eq(&this.current));
        slots.gpu_copy = found.map(|found| this.waiting.swap_remove(found).1);
        slots.mark_all_changed();
    }
}

impl Column for ViewCopies {
    fn follow(&mut self, _: SlotChange<'_>) {}
}
