use std::mem::offset_of;

use spriggan_engine_core::{
    Compiled, Frame, Gpu, GpuBuffer, GpuError, GpuId,
    wgpu::{self, BufferUsages},
};

use spriggan_gpu_array::{ArrayStorage, GpuArray};

use crate::{
    GpuSortInput,
    input::{WordArray, Words},
    kernels::{DIGITS, Job, Kernels, SHIFTS, TILE},
};

/// Sorts by keys that are already on the GPU, such as those that a shader wrote earlier in the frame.
///
/// It is a radix sort of twelve dispatches in one compute pass, within wgpu's default limits and with no optional
/// feature. It needs 16 bytes for each slot, and 4 more for a sequence, in buffers that grow by doubling.
#[derive(Debug, Default)]
pub struct GpuSorter {
    pub(crate) has_order: bool,
    order: WordArray,
    pub(crate) sequence: WordArray,
    /// The keys that go with `order`, the keys and slots that the digits move the items to and back from, and the tallies.
    scratch: [GpuArray; 4],
    bindings: Option<Bindings>,
}

impl GpuSorter {
    /// The most slots that `gpu` can sort: over 33 million with the default limits, and none without compute shaders.
    pub fn capacity(gpu: &Gpu) -> usize {
        usize::try_from(Kernels::capacity(gpu)).unwrap_or(usize::MAX)
    }

    /// Records a sort at this point of the frame, which leaves the slots in [`order`](Self::order) by ascending key and
    /// then by their place in the sequence.
    ///
    /// # Errors
    ///
    /// There are more slots than the [`capacity`](Self::capacity), the keys are not a storage buffer of the stated
    /// length, or the device is lost or out of memory.
    pub fn sort(&mut self, frame: &mut Frame<'_>, input: GpuSortInput<'_>) -> Result<(), GpuError> {
        self.has_order = false;
        check(frame.gpu(), input, input.slot_count())?;
        // Without a sequence, the keys fill its binding.
        let sequence = input
            .sequence
            .map_or(Ok(input.keys), |sequence| self.sequence.upload(frame, sequence)?.as_buffer())?
            .clone();
        self.write_jobs(frame, input, input.slot_count(), &sequence, input.sequence.is_some())?;
        self.dispatch(frame, input.slot_count());
        Ok(())
    }

    /// Like [`sort`](Self::sort), for a sequence that a shader has written, and whose length only the GPU knows. It takes the
    /// keys with their number, the sequence with the most that it can list, and a buffer with the offset of that length.
    ///
    /// # Errors
    ///
    /// As for [`sort`](Self::sort).
    pub fn sort_listed(
        &mut self,
        frame: &mut Frame<'_>,
        (keys, key_count): (&wgpu::Buffer, usize),
        (sequence, most): (&wgpu::Buffer, usize),
        (count, count_offset): (&wgpu::Buffer, u64),
    ) -> Result<(), GpuError> {
        let input = GpuSortInput::new(keys, key_count);
        self.has_order = false;
        check(frame.gpu(), input, most)?;
        let jobs = self.write_jobs(frame, input, most, sequence, true)?;
        for digit in 0..SHIFTS.len() {
            let offset = 4 * Job::STRIDE * digit + offset_of!(Job, slot_count);
            frame.encoder().copy_buffer_to_buffer(count, count_offset, jobs, offset as u64, 4);
        }
        self.dispatch(frame, most);
        Ok(())
    }

    /// An array of `u32`s that starts with the sorted slots. It stays the same until it has to grow.
    ///
    /// `None` before the first sort, after one that failed, and when the [`Receipt`](spriggan_engine_core::Receipt) of the last one has gone bad.
    pub fn order(&self, gpu: &Gpu) -> Option<&ArrayStorage> {
        self.order.array.storage(gpu).filter(|_| self.has_order)
    }

    /// Takes an order that was found elsewhere, so that whoever binds it sees one array wherever it was sorted.
    pub(crate) fn upload_order(&mut self, frame: &mut Frame<'_>, order: Words<'_>) -> Result<(), GpuError> {
        self.order.upload(frame, order)?;
        self.has_order = true;
        Ok(())
    }

    fn write_jobs(
        &mut self,
        frame: &mut Frame<'_>,
        input: GpuSortInput<'_>,
        slot_count: usize,
        sequence: &wgpu::Buffer,
        has_sequence: bool,
    ) -> Result<&wgpu::Buffer, GpuError> {
        let gpu = frame.gpu();
        let slot_count = slot_count as u32;
        let tiles = slot_count.div_ceil(TILE);
        let (bytes, [keys, spare_keys, spare_slots, tallies]) = (4 * u64::from(tiles * TILE), &mut self.scratch);
        let buffers = [
            input.keys,
            sequence,
            keys.reserve(gpu, bytes)?.as_buffer()?,
            self.order.array.overwrite(frame, bytes)?.as_buffer()?,
            spare_keys.reserve(gpu, bytes)?.as_buffer()?,
            spare_slots.reserve(gpu, bytes)?.as_buffer()?,
            tallies.reserve(gpu, 4 * u64::from(DIGITS * (tiles + 1)))?.as_buffer()?,
        ];
        self.bindings.take_if(|bindings| bindings.gpu != gpu.id() || bindings.buffers.each_ref() != buffers);
        let bindings = match &mut self.bindings {
            Some(bindings) => bindings,
            none => none.insert(Bindings::new(gpu, buffers)?),
        };
        bindings.kernels.check()?;

        let key_count = u32::try_from(input.key_count).unwrap_or(u32::MAX);
        let sequenced = if has_sequence { u32::MAX } else { 0 };
        let jobs = SHIFTS.map(|shift| Job { shift, slot_count, key_count, sequenced }.padded());
        frame.upload(&bindings.jobs, 0, bytemuck::bytes_of(&jobs))?;
        Ok(&bindings.jobs)
    }

    fn dispatch(&mut self, frame: &mut Frame<'_>, most_slots: usize) {
        if let Some(bindings) = self.bindings.as_ref().filter(|_| most_slots > 0) {
            bindings.dispatch(&mut frame.compute_pass("sort"), (most_slots as u32).div_ceil(TILE));
        }
        self.has_order = true;
        frame.stats_mut().sorts += 1;
    }
}

fn check(gpu: &Gpu, input: GpuSortInput<'_>, slot_count: usize) -> Result<(), GpuError> {
    match Kernels::capacity(gpu) {
        0 => Err(GpuError::Unsupported("sort in compute shaders")),
        capacity => GpuError::check_limit("a count of slots to sort", slot_count as u64, capacity),
    }?;
    match input.key_count as u64 <= input.keys.size() / 4 {
        true => Ok(()),
        false => Err(GpuError::Unsupported("sort by more keys than their buffer holds")),
    }
}

/// The bind groups for one set of buffers.
#[derive(Debug)]
struct Bindings {
    gpu: GpuId,
    buffers: [wgpu::Buffer; 7],
    kernels: Compiled<Kernels>,
    jobs: GpuBuffer,
    gather: wgpu::BindGroup,
    digits: [wgpu::BindGroup; SHIFTS.len()],
}

impl Bindings {
    fn new(gpu: &Gpu, buffers: [&wgpu::Buffer; 7]) -> Result<Self, GpuError> {
        let [keys_by_slot, sequence, keys, slots, spare_keys, spare_slots, tallies] = buffers;
        let kernels = Kernels::shared(gpu)?;
        let size = 4 * (Job::STRIDE * SHIFTS.len()) as u64;
        let jobs = gpu.create_buffer("sort jobs", size, BufferUsages::UNIFORM | BufferUsages::COPY_DST)?;
        let there = [keys, slots, spare_keys, spare_slots, tallies];
        let back = [spare_keys, spare_slots, keys, slots, tallies];
        gpu.checked(|device| Self {
            gpu: gpu.id(),
            buffers: buffers.map(Clone::clone),
            gather: kernels.bind(device, &jobs, 0, [keys_by_slot, sequence, keys, slots, tallies]),
            digits: std::array::from_fn(|digit| kernels.bind(device, &jobs, digit, [there, back][digit % 2])),
            kernels,
            jobs,
        })
    }

    fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, tiles: u32) {
        let mut run = |pipeline, bind_group, workgroups| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bind_group, &[]);
            pass.dispatch_workgroups(workgroups, 1, 1);
        };
        for (digit, bind_group) in self.digits.iter().enumerate() {
            match digit {
                0 => run(&self.kernels.gather, &self.gather, tiles),
                _ => run(&self.kernels.count, bind_group, tiles),
            }
            run(&self.kernels.scan, bind_group, DIGITS);
            run(&self.kernels.scatter, bind_group, tiles);
        }
    }
}
