use spriggan_engine_core::{Resource, Tick};
use spriggan_sprite_store::{Column, GpuColumn, SlotChange, Step, Tracked};

/// A value that few of a layer's sprites have.
pub(crate) trait Rare: Resource {
    /// The name in WGSL of the column that numbers them.
    const NUMBERS: &'static str;

    fn advance(&mut self, tick: Tick) {
        let _ = tick;
    }
}

/// The column of such values.
pub(crate) struct Sparse<T> {
    /// For each slot, one more than the index of its value, or zero.
    pub(crate) numbers: Tracked<u32>,
    /// Each with its slot.
    pub(crate) values: Vec<(usize, T)>,
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { numbers: Tracked::default(), values: Vec::new() }
    }
}

impl<T> Sparse<T> {
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        Some(&self.values[self.index(slot)?].1)
    }

    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        let index = self.index(slot)?;
        Some(&mut self.values[index].1)
    }

    pub(crate) fn insert(&mut self, slot: usize, value: T) {
        if let Some(old) = self.get_mut(slot) {
            *old = value;
            return;
        }
        self.values.push((slot, value));
        self.numbers.edit()[slot] = self.values.len() as u32;
    }

    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        let index = self.index(slot)?;
        let (_, removed) = self.values.swap_remove(index);
        self.numbers.edit()[slot] = 0;
        if let Some(&(moved, _)) = self.values.get(index) {
            self.numbers.edit()[moved] = index as u32 + 1;
        }
        Some(removed)
    }

    fn index(&self, slot: usize) -> Option<usize> {
        (*self.numbers.get(slot)? as usize).checked_sub(1)
    }
}

impl<T: Rare> Column for Sparse<T> {
    fn follow(&mut self, change: SlotChange<'_>) {
        let old_len = self.numbers.len();
        change.each_removed(old_len, |slot| drop(self.remove(slot)));
        self.numbers.follow(change, 0);
        for slot in change.disturbed(old_len, self.numbers.len()).into_iter().flatten() {
            self.index(slot).into_iter().for_each(|index| self.values[index].0 = slot);
        }
    }

    fn reserve(&mut self, capacity: usize) {
        self.numbers.reserve(capacity);
    }

    fn advance(&mut self, step: &mut Step<'_>) {
        self.values.iter_mut().for_each(|(_, value)| value.advance(step.tick()));
    }

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.numbers.for_gpu(T::NUMBERS))
    }
}
