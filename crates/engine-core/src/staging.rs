//! Upload memory. Copies from it are recorded in the frame's encoder, so each pass sees the data as it was when that
//! pass was prepared, where `Queue::write_buffer` would show every pass the last write. wgpu's `StagingBelt` does the
//! same, but it never frees, leaks with a dropped encoder and panics on a lost device.

use wgpu::BufferUsages;

use crate::{Capabilities, Gpu, GpuError, Lock, mapping::Recycled};

const SMALLEST_CHUNK: u64 = 64 << 10;
/// A copy to a texture starts at a whole texel.
const ALIGNMENT: u64 =
    if cfg!(feature = "webgl2") { Capabilities::ARRAY_TEXEL_BYTES as u64 } else { wgpu::MAP_ALIGNMENT };
/// Long enough to outlast a pause in the uploads, short enough to give back the first frame's big chunk.
const IDLE_FRAMES_KEPT: u32 = 120;

#[derive(Default)]
pub(crate) struct StagingPool(Lock<Vec<Pooled>>);

struct Pooled {
    chunk: Recycled,
    idle_frames: u32,
}

impl StagingPool {
    pub(crate) fn age(&self) {
        self.0.lock().retain_mut(|pooled| {
            pooled.idle_frames += 1;
            pooled.idle_frames <= IDLE_FRAMES_KEPT && !pooled.chunk.is_stranded()
        });
    }

    fn take(&self, size: u64) -> Option<Recycled> {
        let mut pool = self.0.lock();
        let found = pool.iter().position(|pooled| pooled.chunk.buffer.size() == size && pooled.chunk.is_back())?;
        Some(pool.remove(found).chunk)
    }
}

/// The mapped chunk that a frame is filling.
pub(crate) struct Staging {
    chunk: Recycled,
    used: u64,
}

impl Staging {
    pub(crate) fn with_room_for(gpu: &Gpu, pool: &StagingPool, bytes: u64) -> Result<Self, GpuError> {
        let size = bytes.next_power_of_two().max(SMALLEST_CHUNK).min(gpu.limits().max_buffer_size).max(bytes);
        let chunk = match pool.take(size) {
            Some(chunk) => chunk,
            None => {
                Recycled::new(gpu.create_buffer("upload", size, BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC)?)
            }
        };
        Ok(Self { chunk, used: 0 })
    }

    pub(crate) fn has_room_for(&self, bytes: u64) -> bool {
        self.used + bytes <= self.chunk.buffer.size()
    }

    /// Copies `bytes` in, and returns where they are. Only losing the device unmaps the chunk.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> Option<(&wgpu::Buffer, u64)> {
        let (start, end) = (self.used, self.used + bytes.len() as u64);
        self.chunk.buffer.get_mapped_range_mut(start..end).ok()?.copy_from_slice(bytes);
        self.used = end.next_multiple_of(ALIGNMENT);
        Some((&self.chunk.buffer, start))
    }

    /// Hands the chunk to the GPU. It returns to the pool when `encoder` has run.
    pub(crate) fn retire(self, gpu: &Gpu, pool: &StagingPool, encoder: &wgpu::CommandEncoder) {
        // Unmapping fails only on a lost device, where there is nothing to recycle.
        if gpu.checked(|_| self.chunk.buffer.unmap()).is_ok() {
            self.chunk.map_after(encoder, wgpu::MapMode::Write);
            pool.0.lock().push(Pooled { chunk: self.chunk, idle_frames: 0 });
        }
    }
}
