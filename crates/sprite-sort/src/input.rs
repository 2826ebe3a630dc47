use std::ops::Range;

use spriggan_engine_core::wgpu;

/// Keys or slots, with what a buffer needs to know to upload no more of them than it lacks.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    /// The words.
    pub words: &'a [u32],
    /// A number that no other words are given with.
    pub revision: Option<u64>,
    /// An earlier revision, and the only places where they differ from it.
    pub edits: Option<(u64, &'a [Range<usize>])>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(words: &'a [u32], revision: Option<u64>) -> Self {
        Self { words, revision, edits: None }
    }
}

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
        Self { keys: Some(Words::new(keys, None)), sequence: None }
    }

    /// With no keys, the sequence is the order.
    #[doc(hidden)]
    pub fn of(keys: Option<Words<'a>>, sequence: Option<Words<'a>>) -> Self {
        Self { keys, sequence }
    }

    /// Takes `slots` as the order, without sorting. `revision` is as for [`in_sequence`](Self::in_sequence).
    pub fn unsorted(slots: &'a [u32], revision: u64) -> Self {
        Self { keys: None, sequence: Some(Words::new(slots, Some(revision))) }
    }

    /// Sorts only `slots`, and leaves those with equal keys in this order. A slot past the keys has the key `u32::MAX`.
    ///
    /// `revision` must change whenever a sorter is given different `slots`: it does not upload the same one twice.
    #[must_use]
    pub fn in_sequence(self, slots: &'a [u32], revision: u64) -> Self {
        Self { sequence: Some(Words::new(slots, Some(revision))), ..self }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.sequence.or(self.keys).map_or(0, |listed| listed.words.len())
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
        Self { sequence: Some(Words::new(slots, Some(revision))), ..self }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.sequence.map_or(self.key_count, |sequence| sequence.words.len())
    }
}

/// What is left of some slots after a shader has culled them.
#[derive(Clone, Copy, Debug)]
pub struct Survivors<'a> {
    /// A storage buffer with a `u32` key for every slot, culled or not.
    pub keys: &'a wgpu::Buffer,
    /// How many slots that is.
    pub key_count: usize,
    /// A storage buffer that lists those that are left, in the order that breaks their ties.
    pub slots: &'a wgpu::Buffer,
    /// The most that can be left.
    pub most: usize,
    /// A buffer to copy from, and the offset in it of the `u32` that says how many are left.
    pub count: (&'a wgpu::Buffer, u64),
}
