use spriggan_engine_core::{
    Epoch, Frame, Gpu, GpuBuffer, GpuError,
    wgpu::{self, BufferUsages},
};

use crate::{
    GpuSortInput,
    kernels::{DIGITS, Job, Kernels, SHIFTS, TILE},
    word_buffer::WordBuffer,
};

/// Sorts by keys that are already on the GPU, such as those that a shader wrote earlier in the frame.
///
/// It is a radix sort of twelve dispatches in one compute pass, within wgpu's default limits and with no optional
/// feature. It needs 16 bytes for each slot, and 4 more for a sequence, in buffers that grow by doubling.
#[derive(Debug, Default)]
pub struct GpuSorter {
    /// When everything below was made.
    epoch: Option<Epoch>,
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
        let gpu = frame.gpu();
        self.begin(gpu);
        match Kernels::capacity(gpu.limits()) {
            0 => return Err(GpuError::Unsupported("sort in compute shaders")),
            capacity => GpuError::check_limit("a count of slots to sort", input.slot_count() as u64, capacity)?,
        }
        if input.key_count as u64 > input.keys.size() / 4 {
            return Err(GpuError::Unsupported("sort by more keys than their buffer holds"));
        }
        if input.slot_count() == 0 {
            self.order.reserve(gpu, "order", 0)?;
        } else {
            self.record(frame, input)?;
        }
        self.has_order = true;
        frame.stats_mut().sorts += 1;
        Ok(())
    }

    /// A `STORAGE | COPY_SRC` buffer of `u32`s that starts with the sorted slots. It stays the same buffer until it has
    /// to grow.
    ///
    /// `None` before the first sort, after one that failed, and when the [`Epoch`] of the last one has ended.
    pub fn order(&self, gpu: &Gpu) -> Option<&wgpu::Buffer> {
        self.order.get().filter(|_| self.has_order && self.epoch == Some(gpu.epoch()))
    }

    /// Forgets the order, and everything else too if its epoch has ended, in which case it returns `true`.
    pub(crate) fn begin(&mut self, gpu: &Gpu) -> bool {
        let epoch = Some(gpu.epoch());
        let has_ended = self.epoch != epoch;
        if has_ended {
            *self = Self { epoch, ..Self::default() };
        }
        self.has_order = false;
        has_ended
    }

    /// Takes an order that was found elsewhere, so that whoever binds it sees one buffer wherever it was sorted.
    pub(crate) fn upload_order(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &[u32],
        revision: Option<u64>,
    ) -> Result<(), GpuError> {
        self.order.upload(frame, "order", slots, revision)?;
        self.has_order = true;
        Ok(())
    }

    fn record(&mut self, frame: &mut Frame<'_>, input: GpuSortInput<'_>) -> Result<(), GpuError> {
        let gpu = frame.gpu();
        let slot_count = input.slot_count() as u32;
        let tiles = slot_count.div_ceil(TILE);
        let padded = (tiles * TILE) as usize;
        let sequence = match input.sequence {
            Some(sequence) => self.sequence.upload(frame, "sort sequence", sequence.slots, Some(sequence.revision))?,
            None => self.sequence.placeholder(gpu, "sort sequence")?,
        };
        let buffers = [
            input.keys,
            sequence,
            self.keys.reserve(gpu, "sort keys", padded)?,
            self.order.reserve(gpu, "order", padded)?,
            self.spare_keys.reserve(gpu, "sort spare keys", padded)?,
            self.spare_slots.reserve(gpu, "sort spare slots", padded)?,
            self.tallies.reserve(gpu, "sort tallies", (DIGITS * (tiles + 1)) as usize)?,
        ];
        let bindings = match &mut self.bindings {
            Some(bindings) if bindings.buffers.each_ref() == buffers => bindings,
            stale => stale.insert(Bindings::new(gpu, buffers)?),
        };

        let key_count = u32::try_from(input.key_count).unwrap_or(u32::MAX);
        let has_sequence = input.sequence.is_some().into();
        let jobs = SHIFTS.map(|shift| Job { shift, tiles, slot_count, key_count, has_sequence }.padded());
        frame.upload(&bindings.jobs, 0, bytemuck::bytes_of(&jobs))?;
        bindings.dispatch(&mut frame.compute_pass("sort"), tiles);
        Ok(())
    }
}

/// The bind groups for one set of buffers.
#[derive(Debug)]
struct Bindings {
    buffers: [wgpu::Buffer; 7],
    kernels: Kernels,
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
