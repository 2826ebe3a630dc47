use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

use bytemuck::NoUninit;

use crate::{BLOCK, Changes, Cursor, Memo, SlotChange, changes::ChangeLog};

/// Values that remember which of them have changed. It reads as a slice.
#[derive(Debug)]
pub struct Tracked<T> {
    values: Vec<T>,
    changes: ChangeLog,
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self { values: Vec::new(), changes: ChangeLog::default() }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: Copy> Tracked<T> {
    /// What has changed since `cursor` was last given here. Each reader keeps its own, so they can look in any order.
    pub fn changes_since(&self, cursor: &mut Cursor) -> Changes<'_> {
        self.changes.read(cursor, self.values.len())
    }

    /// The values, to change.
    #[inline]
    pub fn edit(&mut self) -> ColumnMut<'_, T> {
        ColumnMut { values: &mut self.values, changes: &mut self.changes }
    }

    /// Adds a value at the end.
    #[inline]
    pub fn push(&mut self, value: T) {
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

    /// Makes it hold `values`. It counts as changed only if it differs.
    pub fn assign(&mut self, values: &[T])
    where
        T: NoUninit,
    {
        if bytemuck::cast_slice::<T, u8>(&self.values) != bytemuck::cast_slice::<T, u8>(values) {
            values.clone_into(&mut self.values);
            self.changes.mark_range(0..values.len());
        }
    }

    /// Writes `values` from `start` on. Only those from the first to the last that differ count as changed.
    ///
    /// # Panics
    ///
    /// If they run past the end.
    pub fn overwrite(&mut self, start: usize, values: &[T])
    where
        T: PartialEq,
    {
        let old = &mut self.values[start..start + values.len()];
        let differ = || old.iter().zip(values).map(|(old, new)| old != new);
        if let Some((first, last)) = differ().position(|differs| differs).zip(differ().rposition(|differs| differs)) {
            old[first..=last].copy_from_slice(&values[first..=last]);
            self.changes.mark_range(start + first..start + last + 1);
        }
    }

    /// The column as the GPU takes it, under a name that is a WGSL identifier.
    pub fn for_gpu(&self, name: &'static str) -> GpuColumn<'_>
    where
        T: NoUninit,
    {
        const { assert!(size_of::<T>().is_multiple_of(4) && size_of::<T>() > 0, "GPU columns are made of words") };
        let (capacity, bytes) = (self.values.capacity(), bytemuck::cast_slice(&self.values));
        GpuColumn { name, stride: size_of::<T>(), capacity, bytes, changes: &self.changes }
    }
}

/// A column on its way to the GPU. Get one from [`Tracked::for_gpu`].
///
/// For a column named `glow`, hooks can call `glow_column(index)` to find a value's first word, and read it with
/// `extra_f32`, `extra_vec2` or `extra_vec4`.
#[derive(Clone, Copy, Debug)]
pub struct GpuColumn<'a> {
    /// Its name in WGSL.
    pub name: &'static str,
    /// The size of a value in bytes: a multiple of four.
    pub stride: usize,
    /// How many values there is room for.
    pub capacity: usize,
    /// The values.
    pub bytes: &'a [u8],
    changes: &'a ChangeLog,
}

impl<'a> GpuColumn<'a> {
    /// As [`Tracked::changes_since`].
    pub fn changes_since(&self, cursor: &mut Cursor) -> Changes<'a> {
        self.changes.read(cursor, self.bytes.len() / self.stride)
    }
}

/// `f32::max` in one instruction, for a `most` that is not NaN.
#[inline]
fn greater(most: f32, next: f32) -> f32 {
    if next > most { next } else { most }
}

/// A column as a mutable slice that notes what is written, so that only that is uploaded.
///
/// Indexing marks one value, and [`range_mut`](Self::range_mut) a range. Any other mutable use of the slice, such as
/// `iter_mut`, marks them all. Reading marks nothing.
#[derive(Debug)]
pub struct ColumnMut<'a, T> {
    values: &'a mut [T],
    changes: &'a mut ChangeLog,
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
