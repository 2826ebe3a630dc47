use crate::{Family, Slots, slots::OrderedBy};

/// Gives each layer of a draw the order that it counts as having.
#[derive(Debug, Default)]
pub struct Stacking {
    /// Of the levels so far.
    highest: i32,
}

impl Stacking {
    /// Gives a layer its order as one of a level's.
    pub fn order_in_level<F: Family>(layer: &mut Slots<F>, order: i32) {
        (layer.order, layer.ordered_by) = (order, OrderedBy::Level);
    }

    /// Call it for each layer, as they are given. One that was never given an order is in front of any level before it.
    pub fn next<F: Family>(&mut self, layer: &Slots<F>) -> i32 {
        match layer.ordered_by {
            OrderedBy::Unset if layer.order == 0 => return self.highest,
            OrderedBy::Level => self.highest = self.highest.max(layer.order),
            _ => {}
        }
        layer.order
    }
}
