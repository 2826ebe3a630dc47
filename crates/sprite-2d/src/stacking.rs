use spriggan_sprite_store::OrderedBy;

use crate::LayerSlots;

/// Gives each layer of a draw the order that it counts as having.
#[derive(Debug, Default)]
pub struct Stacking {
    /// Of the levels so far.
    highest: i32,
}

impl Stacking {
    /// Call it for each layer, as they are given. One that was never given an order is in front of any level before it.
    pub fn next(&mut self, layer: &LayerSlots) -> i32 {
        match layer.ordered_by {
            OrderedBy::Unset if layer.order == 0 => return self.highest,
            OrderedBy::Level => self.highest = self.highest.max(layer.order),
            _ => {}
        }
        layer.order
    }
}
