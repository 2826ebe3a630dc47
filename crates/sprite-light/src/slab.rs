use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::error::LightError;

/// Names one value of one [`Slab`], and never another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    slab: u32,
    slot: u32,
    generation: u64,
}

/// Values that keep their slots. A slot is used again once its value has gone.
#[derive(Debug)]
pub(crate) struct Slab<T> {
    id: u32,
    slots: Vec<(u64, Option<T>)>,
    free: Vec<u32>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self { id: MADE.fetch_add(1, Relaxed), slots: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slab<T> {
    /// No other slab has it.
    pub(crate) fn id(&self) -> u32 {
        self.id
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// How many slots there are, in use or not.
    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// Returns its slot.
    pub(crate) fn insert(&mut self, value: T) -> usize {
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        match self.slots.get_mut(slot) {
            Some((_, vacant)) => *vacant = Some(value),
            None => self.slots.push((0, Some(value))),
        }
        slot
    }

    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        let (generation, value) = self.slots.get_mut(slot)?;
        value.take().inspect(|_| {
            *generation += 1;
            self.free.push(slot as u32);
        })
    }

    pub(crate) fn key_of(&self, slot: usize) -> Key {
        Key { slab: self.id, slot: slot as u32, generation: self.slots[slot].0 }
    }

    pub(crate) fn find(&self, key: Key) -> Result<(usize, &T), LightError> {
        let slot = key.slot as usize;
        let (generation, value) = self.slots.get(slot).filter(|_| key.slab == self.id).ok_or(LightError::ForeignId)?;
        value.as_ref().filter(|_| *generation == key.generation).map(|value| (slot, value)).ok_or(LightError::Removed)
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.slots.get(slot)?.1.as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.slots.get_mut(slot)?.1.as_mut()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.slots.iter().enumerate().filter_map(|(slot, (_, value))| Some((slot, value.as_ref()?)))
    }
}
