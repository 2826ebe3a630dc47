use std::sync::{Arc, Weak};

use spriggan_engine_core::Resource;
use spriggan_sprite_2d::{Flat, LayerSlots};
use spriggan_sprite_order::{SortedOrder, Sorter};
use spriggan_sprite_store::{Column, SlotChange};

/// Stands for one view, for as long as that lives.
#[derive(Debug, Default)]
pub(crate) struct ViewToken(Arc<()>);

/// A view, its copy of the columns, and its order.
type Waiting = (Weak<()>, Option<Box<dyn Resource>>, Sorter);

/// An anchored layer's positions and order are different in each view, and two views may both prepare before either
/// renders. So each has a GPU copy of its own, and those that are not in use wait here.
#[derive(Debug, Default)]
pub(crate) struct ViewCopies {
    current: Weak<()>,
    waiting: Vec<Waiting>,
}

impl ViewCopies {
    /// Gives the layer the copy that belongs to `view`.
    pub(crate) fn switch_to(slots: &mut LayerSlots, view: &ViewToken) {
        let this = slots.column_or_default::<Self>();
        this.waiting.retain(|(view, ..)| view.strong_count() > 0);
        let previous = std::mem::replace(&mut this.current, Arc::downgrade(&view.0));
        if previous.ptr_eq(&this.current) {
            return;
        }
        let found = this.waiting.iter().position(|(view, ..)| view.ptr_eq(&this.current));
        let (_, mut copy, mut sorter) = found.map(|found| this.waiting.swap_remove(found)).unwrap_or_default();
        std::mem::swap(&mut slots.gpu_copy, &mut copy);
        if let Some(order) = slots.order_provider_mut::<SortedOrder<Flat>>() {
            order.swap_sorter(&mut sorter);
        }
        slots.column_or_default::<Self>().waiting.push((previous, copy, sorter));
        slots.mark_all_changed();
    }
}

impl Column for ViewCopies {
    fn follow(&mut self, _: SlotChange<'_>) {}
}
