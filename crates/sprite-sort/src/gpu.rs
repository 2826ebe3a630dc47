use std::mem::offset_of;

use spriggan_engine_core::{
    Compiled, Frame, Gpu, GpuBuffer, GpuError, Receipt,
    wgpu::{self, BufferUsages},
};

use crate::{
    GpuSortInput, Survivors, Words,
    kernels::{DIGITS, Job, Kernels, SHIFTS, TILE},
    word_buffer::WordBuffer,
};

/// Sorts by keys that are already on the GPU, such as those that a shader wrote earlier in the frame.
///
/// It is a radix sort of twelve dispatches in one compute pass, within wgpu's default limits and with no optional
/// feature. It needs 16 bytes for each slot, and 4 more for a sequence, in buffers that grow by doubling.
#[derive(Debug, Default)]
pub struct GpuSorter {
    /// Of the last frame that wrote to anything below.
    pub(crate) written: Receipt,
    has_order: bool,
    order: WordBuffer,
    sequence: WordBuffer,
    /// The keys that go with `order`.
    keys: WordBuffer,
    /// The digits move the items here and back again, twice.
    spare_keys: WordBuffer,
    spare_slots: WordBuffer,
    tallies: WordBuffer,
    bindings: Option<Bindings>,
}

impl GpuSorter {
    /// The most slots that `gpu` can sort: over 33 million with the default limits, and none without compute shaders.
    pub fn capacity(gpu: &Gpu) -> usize {
        usize::try_from(Kernels::capacity(gpu.limits())).unwrap_or(usize::MAX)
    }

    /// Records a sort at this point of the frame, which leaves the slots in [`order`](Self::order) by ascending key and
    /// then by their place in the sequence.
    ///
    /// # Errors
    ///
    /// There are more slots than the [`capacity`](Self::capacity), the keys are not a storage buffer of the stated
    /// length, or the device is lost or out of memory.
    pub fn sort(&mut self, frame: &mut Frame<'_>, input: GpuSortInput<'_>) -> Result<(), GpuError> {
        self.begin(frame);
        check(frame.gpu(), input, input.slot_count())?;
        let sequence = self.upload_sequence(frame, input.sequence)?.clone();
        self.write_jobs(frame, input, input.slot_count(), &sequence, input.sequence.is_some())?;
        self.dispatch(frame, input.slot_count());
        Ok(())
    }

    /// Like [`sort`](Self::sort), for a sequence that a shader has written, and whose length only the GPU knows.
    #[doc(hidden)]
    pub fn sort_survivors(&mut self, frame: &mut Frame<'_>, survivors: Survivors<'_>) -> Result<(), GpuError> {
        let input = GpuSortInput::new(survivors.keys, survivors.key_count);
        self.begin(frame);
        check(frame.gpu(), input, survivors.most)?;
        let jobs = self.write_jobs(frame, input, survivors.most, survivors.slots, true)?;
        let (count, count_offset) = survivors.count;
        for digit in 0..SHIFTS.len() {
            let offset = 4 * Job::STRIDE * digit + offset_of!(Job, slot_count);
            frame.encoder().copy_buffer_to_buffer(count, count_offset, jobs, offset as u64, 4);
        }
        self.dispatch(frame, survivors.most);
        Ok(())
    }

    /// A `STORAGE | COPY_SRC` buffer of `u32`s that starts with the sorted slots. It stays the same buffer until it has
    /// to grow.
    ///
    /// `None` before the first sort, after one that failed, and when the [`Receipt`] of the last one has gone bad.
    pub fn order(&self, gpu: &Gpu) -> Option<&wgpu::Buffer> {
        self.order.get().filter(|_| self.has_order && self.written.is_good(gpu))
    }

    /// Forgets the order, and everything else too if the last writes were lost, in which case it returns `true`.
    pub(crate) fn begin(&mut self, frame: &Frame<'_>) -> bool {
        let was_lost = !self.written.is_good(frame.gpu());
        if was_lost {
            *self = Self::default();
        }
        (self.written, self.has_order) = (frame.receipt(), false);
        was_lost
    }

    /// Takes an order that was found elsewhere, so that whoever binds it sees one buffer wherever it was sorted.
    pub(crate) fn upload_order(&mut self, frame: &mut Frame<'_>, order: Words<'_>) -> Result<(), GpuError> {
        self.order.upload(frame, "order", order)?;
        self.has_order = true;
        Ok(())
    }

    /// Without a sequence, this is a buffer to fill its binding.
    pub(crate) fn upload_sequence(
        &mut self,
        frame: &mut Frame<'_>,
        sequence: Option<Words<'_>>,
    ) -> Result<&wgpu::Buffer, GpuError> {
        match sequence {
            Some(sequence) => self.sequence.upload(frame, "sort sequence", sequence),
            None => self.sequence.placeholder(frame.gpu(), "sort sequence"),
        }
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
        let padded = (tiles * TILE) as usize;
        let buffers = [
            input.keys,
            sequence,
            self.keys.reserve(gpu, "sort keys", padded)?,
            self.order.reserve(gpu, "order", padded)?,
            self.spare_keys.reserve(gpu, "sort spare keys", padded)?,
            self.spare_slots.reserve(gpu, "sort spare slots", padded)?,
            self.tallies.reserve(gpu, "sort tallies", (DIGITS * (tiles + 1)) as usize)?,
        ];
        self.bindings.take_if(|bindings| bindings.buffers.each_ref() != buffers);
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
    match Kernels::capacity(gpu.limits()) {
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
