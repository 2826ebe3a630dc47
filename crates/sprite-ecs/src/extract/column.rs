/// A component's value in one row, or its default if the entities lack it.
#[inline]
pub(super) fn nth<C: Copy + Default>(column: Option<&[C]>, row: usize) -> C {
    column.map_or_else(C::default, |column| column[row])
}
