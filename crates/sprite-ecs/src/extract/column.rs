use crate::RenderOrder;

/// A component's value in one row, or its default if the entities lack it.
#[inline]
pub(super) fn nth<C: Copy + Default>(column: Option<&[C]>, row: usize) -> C {
    column.map_or_else(C::default, |column| column[row])
}

/// It has no branch, so that it vectorises.
#[inline]
pub(super) fn are_zero(orders: &[RenderOrder]) -> bool {
    orders.iter().fold(0, |bits, order| bits | order.layer | order.z.to_bits().cast_signed() | order.order) == 0
}
