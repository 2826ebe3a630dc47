use spriggan_engine_core::wgpu;

/// Slots in the order that breaks their ties.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sequence<'a> {
    pub(crate) slots: &'a [u32],
    pub(crate) revision: u64,
}

/// What a [`Sorter`](crate::Sorter) or a [`CpuSorter`](crate::CpuSorter) sorts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SortInput<'a> {
    /// `None` when the sequence is already the order.
    pub(crate) keys: Option<&'a [u32]>,
    pub(crate) sequence: Option<Sequence<'a>>,
}

impl<'a> SortInput<'a> {
    /// Sorts the slots `0..keys.len()`, each by its key. Of two with equal keys, the lower slot comes first.
    pub fn new(keys: &'a [u32]) -> Self {
        Self { keys: Some(keys), sequence: None }
    }

    /// Takes `slots` as the order, without sorting. `revision` is as for [`in_sequence`](Self::in_sequence).
    pub fn unsorted(slots: &'a [u32], revision: u64) -> Self {
        Self { keys: None, sequence: Some(Sequence { slots, revision }) }
    }

    /// Sorts only `slots`, and leaves those with equal keys in this order. A slot past the keys has the key `u32::MAX`.
    ///
    /// `revision` must change whenever a sorter is given different `slots`: it does not upload the same one twice.
    #[must_use]
    pub fn in_sequence(self, slots: &'a [u32], revision: u64) -> Self {
        Self { sequence: Some(Sequence { slots, revision }), ..self }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.sequence.map(|sequence| sequence.slots).or(self.keys).map_or(0, <[u32]>::len)
    }
}

/// What a [`GpuSorter`](crate::GpuSorter) sorts: a [`SortInput`] whose keys are on the GPU.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GpuSortInput<'a> {
    pub(crate) keys: &'a wgpu::Buffer,
    pub(crate) key_count: usize,
    pub(crate) sequence: Option<Sequence<'a>>,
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
        Self { sequence: Some(Sequence { slots, revision }), ..self }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.sequence.map_or(self.key_count, |sequence| sequence.slots.len())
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
    /// A buffer to copy from, and the offset in it of the `u32` that says how many are left.
    pub count: (&'a wgpu::Buffer, u64),
}
