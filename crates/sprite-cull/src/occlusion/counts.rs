use spriggan_engine_core::{
    Frame, Gpu, GpuError, GpuId, Recycled,
    wgpu::{self, BufferUsages},
};

/// How many of a sample of the quads in view were hidden, and how many were drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    pub(super) hidden: u32,
    pub(super) shown: u32,
}

impl Counts {
    pub(super) const BYTES: u64 = 8;
}

/// Brings counts back from the GPU, one frame's at a time, and never waits for them.
#[derive(Debug, Default)]
pub(super) struct CountReader {
    readable: Option<(GpuId, Recycled)>,
    is_away: bool,
}

impl CountReader {
    /// Sends for the counts that `grid` starts with, unless some are on their way.
    pub(super) fn send(&mut self, frame: &mut Frame<'_>, grid: &wgpu::Buffer) -> Result<(), GpuError> {
        let gpu = frame.gpu();
        self.readable.take_if(|(made_on, readable)| *made_on != gpu.id() || (self.is_away && readable.is_stranded()));
        let (_, readable) = match &mut self.readable {
            Some(_) if self.is_away => return Ok(()),
            Some(idle) => idle,
            none => {
                let buffer =
                    gpu.create_buffer("counts", Counts::BYTES, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
                none.insert((gpu.id(), Recycled::new(buffer)))
            }
        };
        frame.encoder().copy_buffer_to_buffer(grid, 0, &readable.buffer, 0, Counts::BYTES);
        readable.map_after(frame.encoder(), wgpu::MapMode::Read);
        self.is_away = true;
        Ok(())
    }

    /// The counts, once they have come.
    pub(super) fn take(&mut self, gpu: &Gpu) -> Option<Counts> {
        let (made_on, readable) = self.readable.as_ref()?;
        if *made_on != gpu.id() || !self.is_away || !readable.is_back() {
            return None;
        }
        let [hidden, shown]: [u32; 2] = bytemuck::pod_read_unaligned(&readable.buffer.get_mapped_range(..).ok()?);
        gpu.checked(|_| readable.buffer.unmap()).ok()?;
        self.is_away = false;
        Some(Counts { hidden, shown })
    }
}
