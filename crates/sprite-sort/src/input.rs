use spriggan_engine_core::{Frame, GpuError, wgpu};
use spriggan_gpu_array::{ArrayStorage, GpuArray, Tracked};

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

    /// With a sequence that logs its changes, if there is one.
    pub fn tracked(keys: &'a wgpu::Buffer, key_count: usize, sequence: Option<&'a Tracked<u32>>) -> Self {
        Self { keys, key_count, sequence: sequence.map(Words::Tracked) }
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

/// Keys or slots, with what an array needs to know to upload no more of them than it lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Words<'a> {
    /// With a number that no other words are given with, if there is one.
    Plain(&'a [u32], Option<u64>),
    Tracked(&'a Tracked<u32>),
}

impl<'a> Words<'a> {
    pub(crate) fn get(self) -> &'a [u32] {
        match self {
            Self::Plain(words, _) => words,
            Self::Tracked(words) => words,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct WordArray {
    pub(crate) array: GpuArray,
    /// The revision and the length of the plain words that it was given, and its own revision then.
    holds: Option<(u64, usize, u64)>,
}

impl WordArray {
    pub(crate) fn upload(&mut self, frame: &mut Frame<'_>, words: Words<'_>) -> Result<&ArrayStorage, GpuError> {
        match words {
            Words::Tracked(words) => return self.array.update(frame, &[words.for_gpu("words")]),
            Words::Plain(words, revision) => {
                let state = |array: &GpuArray| revision.map(|revision| (revision, words.len(), array.revision()));
                if self.holds.is_none() || self.holds != state(&self.array) || self.array.storage(frame.gpu()).is_none()
                {
                    self.array
                        .overwrite(frame, size_of_val(words) as u64)?
                        .upload(frame, bytemuck::cast_slice(words))?;
                    self.holds = state(&self.array);
                }
            }
        }
        self.array.storage(frame.gpu()).ok_or(GpuError::DeviceLost)
    }
}
