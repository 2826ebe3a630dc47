use spriggan_engine_core::wgpu;
use spriggan_gpu_array::Tracked;

use crate::words::Words;

/// What a [`Sorter`](crate::Sorter) or a [`CpuSorter`](crate::CpuSorter) sorts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SortInput<'a> {
    /// `None` when the sequence is already the order.
    pub(crate) keys: Option<Words<'a>>,
    pub(crate) sequence: Option<Words<'a>>,
}

impl<'a> SortInput<'a> {
    /// Sorts the slots `0..keys.len()`, each by its key. Of two with equal keys, the lower slot comes first.
    pub fn new(keys: &'a [u32]) -> Self {
        Self { keys: Some(Words::Plain(keys, None)), sequence: None }
    }

    /// For keys and a sequence that log their changes, so that only those are uploaded. With no keys, the sequence is the
    /// order.
    pub fn tracked(keys: Option<&'a Tracked<u32>>, sequence: Option<&'a Tracked<u32>>) -> Self {
        Self { keys: keys.map(Words::Tracked), sequence: sequence.map(Words::Tracked) }
    }

    /// Takes `slots` as the order, without sorting. `revision` is as for [`in_sequence`](Self::in_sequence).
    pub fn unsorted(slots: &'a [u32], revision: u64) -> Self {
        Self { keys: None, sequence: Some(Words::Plain(slots, Some(revision))) }
    }

    /// Sorts only `slots`, and leaves those with equal keys in this order. A slot past the keys has the key `u32::MAX`.
    ///
    /// `revision` must change whenever a sorter is given different `slots`: it does not upload the same one twice.
    #[must_use]
    pub fn in_sequence(self, slots: &'a [u32], revision: u64) -> Self {
        Self { sequence: Some(Words::Plain(slots, Some(revision))), ..self }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.sequence.or(self.keys).map_or(0, |listed| listed.get().len())
    }
}

/// What a [`GpuSorter`](crate::GpuSorter) sorts: a [`SortInput`] whose keys are on the GPU.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GpuSortInput<'a> {
    pub(crate) keys: &'a wgpu::Buffer,
    pub(crate) key_count: usize,
    pub(crate) sequence: Option<Words<'a>>,
}

impl<'a> GpuSortInput<'a> {
    /// Sorts the slots `0..key_count` by the `u32`s that `keys` starts with. It has the `STORAGE` usage, and is only
    /// read.
    pub fn new(keys: &'a wgpu::Buffer, key_count: usize) -> Self {
        Self { keys, key_count, sequence: None }
    }

    /// As [`SortInput::in_sequence`].
    #[must_use]
    pub fn in_sequence(self, slots: &'a [u32], revision: u64) -> Self {
        Self { sequence: Some(Words::Plain(slots, Some(revision))), ..self }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.sequence.map_or(self.key_count, |sequence| sequence.get().len())
    }
}
