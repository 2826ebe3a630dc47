use spriggan_sprite_sort::SortMethod;
use spriggan_sprite_store::{Family, SpriteError, Store};

use crate::SortedOrder;

/// Chooses where a sorted layer sorts.
pub trait Sorted {
    /// Where it sorts, if it has a sorted order.
    fn sort_method(&self) -> Option<SortMethod>;

    /// Overrides the automatic choice, for as long as it has a sorted order. The order is the same either way.
    fn set_sort_method(&mut self, method: SortMethod) -> Result<(), SpriteError>;
}

impl<F: Family, T> Sorted for Store<F, T> {
    fn sort_method(&self) -> Option<SortMethod> {
        self.slots().order_provider::<SortedOrder<F>>().map(|order| order.sorter.method())
    }

    fn set_sort_method(&mut self, method: SortMethod) -> Result<(), SpriteError> {
        let order = self.slots_mut().order_provider_mut::<SortedOrder<F>>();
        order.map(|order| order.sorter.set_method(method)).ok_or(SpriteError::NotEnabled("a sorted order"))
    }
}
