use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

use bytemuck::NoUninit;

use crate::{BLOCK, Changes, GpuColumn, Memo, SlotChange};

/// Values that remember which of them have changed. It reads as a slice.
#[derive(Clone, Debug)]
pub struct Tracked<T> {
    values: Vec<T>,
    changes: Changes,
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self { values: Vec::new(), changes: Changes::default() }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: Copy> Tracked<T> {
    /// What has changed since the last upload.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// The values, to change.
    #[inline]
    pub fn edit(&mut self) -> ColumnMut<'_, T> {
        ColumnMut { values: &mut self.values, changes: &mut self.changes }
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, slot: usize) -> &mut T {
        self.changes.mark(slot);
        &mut self.values[slot]
    }

    #[inline]
    pub(crate) fn push(&mut self, value: T) {
        self.changes.mark(self.values.len());
        self.values.push(value);
    }

    /// Follows the slots, giving `fill` to new ones.
    pub fn follow(&mut self, change: SlotChange<'_>, fill: T) {
        let old_len = self.values.len();
        change.apply(&mut self.values, || fill);
        for run in change.disturbed(old_len, self.values.len()) {
            self.changes.mark_range(run);
        }
    }

    /// The greatest `measure` of the slots of a block, and at least zero. It is remembered until one of them changes.
    #[inline]
    #[doc(hidden)]
    pub fn block_most(&self, block: usize, memo: Memo, measure: impl Fn(usize, &T) -> f32) -> f32 {
        let slots = || (block * BLOCK..).zip(self.values[block * BLOCK..].iter().take(BLOCK));
        self.changes.memo(block, memo, || slots().map(|(slot, value)| measure(slot, value)).fold(0.0, greater))
    }

    /// The same, of every slot.
    #[inline]
    #[doc(hidden)]
    pub fn most(&self, memo: Memo, measure: impl Fn(&T) -> f32) -> f32 {
        let blocks = 0..self.values.len().div_ceil(BLOCK);
        blocks.map(|block| self.block_most(block, memo, |_, value| measure(value))).fold(0.0, greater)
    }

    /// Forgets what has changed, in values that do not go to the GPU as a column.
    #[doc(hidden)]
    pub fn clear_changes(&mut self) {
        self.changes.clear();
    }

    /// How many values there is room for.
    pub fn capacity(&self) -> usize {
        self.values.capacity()
    }

    /// Makes room for `capacity` values in all. Returns whether there was the memory.
    pub fn reserve(&mut self, capacity: usize) -> bool {
        let reserved = self.values.try_reserve(capacity.saturating_sub(self.values.len())).is_ok();
        self.changes.reserve(self.values.capacity());
        reserved
    }

    /// The column as the GPU takes it, under a name that is a WGSL identifier.
    pub fn for_gpu(&mut self, name: &'static str) -> GpuColumn<'_>
    where
        T: NoUninit,
    {
        const { assert!(size_of::<T>().is_multiple_of(4) && size_of::<T>() > 0, "GPU columns are made of words") };
        let (capacity, bytes) = (self.values.capacity(), bytemuck::cast_slice(&self.values));
        GpuColumn { name, stride: size_of::<T>(), capacity, bytes, changes: &mut self.changes }
    }
}

/// `f32::max` in one instruction, for a `most` that is not NaN.
#[inline]
pub(crate) fn greater(most: f32, next: f32) -> f32 {
    if next > most { next } else { most }
}

/// A column as a mutable slice that notes what is written, so that only that is uploaded.
///
/// Indexing marks one value, and [`range_mut`](Self::range_mut) a range. Any other mutable use of the slice, such as
/// `iter_mut`, marks them all. Reading marks nothing.
#[derive(Debug)]
pub struct ColumnMut<'a, T> {
    values: &'a mut [T],
    changes: &'a mut Changes,
}

impl<T> ColumnMut<'_, T> {
    /// One value to change, if there is such a slot.
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.values.get_mut(index).inspect(|_| self.changes.mark(index))
    }

    /// Some values to change, if there are such slots.
    pub fn range_mut(&mut self, range: Range<usize>) -> Option<&mut [T]> {
        self.values.get_mut(range.clone()).inspect(|_| self.changes.mark_range(range))
    }
}

impl<T> Deref for ColumnMut<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.values
    }
}

impl<T> DerefMut for ColumnMut<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.changes.mark_range(0..self.values.len());
        self.values
    }
}

impl<T> Index<usize> for ColumnMut<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> IndexMut<usize> for ColumnMut<'_, T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let value = &mut self.values[index];
        self.changes.mark(index);
        value
    }
}
