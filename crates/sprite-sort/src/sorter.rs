use spriggan_engine_core::{Capabilities, Frame, Gpu, GpuError};
use spriggan_gpu_array::ArrayStorage;

use crate::{
    CpuSorter, GpuSortInput, GpuSorter, SortInput,
    input::{WordArray, Words},
};

/// Recording and running the dispatches costs a few tenths of a millisecond however few the slots are, which is what
/// the CPU takes to sort about this many.
const GPU_WINS_FROM: usize = 16_384;

/// Where a [`Sorter`] sorts. The order is the same either way. Without the feature `compute`, each is [`Cpu`](Self::Cpu).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortMethod {
    /// On the GPU from about sixteen thousand slots, unless it is emulated or cannot sort them.
    #[default]
    Auto,
    /// On the CPU, which uploads the order.
    Cpu,
    /// In compute shaders, which uploads the keys. A device that keeps its arrays in textures sorts on the CPU all the same.
    /// On any other that has none, sorting fails.
    Gpu,
}

/// Sorts by keys that are on the CPU, and keeps the order on the GPU for a vertex shader to read.
///
/// It needs no GPU to make, and allocates only to grow.
#[derive(Debug, Default)]
pub struct Sorter {
    method: SortMethod,
    on_cpu: CpuSorter,
    /// Holds the order, whichever side found it.
    on_gpu: GpuSorter,
    keys: WordArray,
}

impl Sorter {
    /// Chooses where later sorts run.
    pub fn set_method(&mut self, method: SortMethod) {
        self.method = method;
    }

    /// Where sorts run.
    pub fn method(&self) -> SortMethod {
        self.method
    }

    /// Fills [`order`](Self::order) with the slots, by ascending key and then by their place in the sequence. That
    /// happens at this point of the frame: earlier passes see the order as it was.
    ///
    /// # Errors
    ///
    /// The input is over the device's limits, the device is lost or out of memory, or the method is
    /// [`Gpu`](SortMethod::Gpu) and there are no compute shaders.
    pub fn sort(&mut self, frame: &mut Frame<'_>, input: SortInput<'_>) -> Result<(), GpuError> {
        self.on_gpu.has_order = false;
        match (input.keys, input.sequence) {
            (None, Some(order)) => self.on_gpu.upload_order(frame, order),
            (Some(keys), sequence) if self.chooses_gpu(frame.gpu(), input.slot_count(), keys.get().len()) => {
                let buffer = self.keys.upload(frame, keys)?.as_buffer()?;
                self.on_gpu.sort(frame, GpuSortInput { keys: buffer, key_count: keys.get().len(), sequence })
            }
            _ => {
                self.on_gpu.upload_order(frame, Words::Plain(self.on_cpu.sort(input), None))?;
                frame.stats_mut().sorts += 1;
                Ok(())
            }
        }
    }

    /// Like [`sort`](Self::sort), for keys that a shader has written. It runs on the GPU whatever the method, so ask
    /// [`chooses_gpu`](Self::chooses_gpu) first.
    pub fn sort_buffer(&mut self, frame: &mut Frame<'_>, input: GpuSortInput<'_>) -> Result<(), GpuError> {
        self.on_gpu.sort(frame, input)
    }

    /// Uploads the keys and the sequence, and leaves the sorting to someone who will cull first. Any order stays, for the views
    /// that do not cull.
    ///
    /// # Errors
    ///
    /// As for [`sort`](Self::sort).
    pub fn upload(
        &mut self,
        frame: &mut Frame<'_>,
        input: SortInput<'_>,
    ) -> Result<[Option<ArrayStorage>; 2], GpuError> {
        let keys = input.keys.map(|keys| self.keys.upload(frame, keys).cloned()).transpose()?;
        Ok([keys, input.sequence.map(|sequence| self.on_gpu.sequence.upload(frame, sequence).cloned()).transpose()?])
    }

    /// An array of `u32`s that starts with the sorted slots. It stays the same until it has to grow.
    ///
    /// `None` before the first sort, after one that failed, and when the [`Receipt`](spriggan_engine_core::Receipt) of
    /// the last one has gone bad.
    pub fn order(&self, gpu: &Gpu) -> Option<&ArrayStorage> {
        self.on_gpu.order(gpu)
    }

    /// Whether its method would sort so many slots, by so many keys, in compute shaders.
    #[inline]
    pub fn chooses_gpu(&self, gpu: &Gpu, slot_count: usize, key_count: usize) -> bool {
        match self.method {
            _ if !Capabilities::USES_COMPUTE => false,
            SortMethod::Cpu => false,
            SortMethod::Gpu => !gpu.capabilities().keeps_arrays_in_textures(),
            SortMethod::Auto => {
                // The GPU is sent every key, and uploading sixteen or so costs as much as sorting one slot here.
                slot_count >= GPU_WINS_FROM.max(key_count / 16)
                    && slot_count.max(key_count) <= GpuSorter::capacity(gpu)
                    && !gpu.capabilities().is_emulated()
            }
        }
    }
}
