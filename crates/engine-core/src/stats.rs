use std::time::Duration;

use crate::GpuMemory;

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls prepared.
    pub draw_calls: u32,
    /// Draw orders that had to be sorted again.
    pub sorts: u32,
    /// Layers and billboard systems that had to be culled again.
    pub culls: u32,
    /// Render passes that groups and their filters took.
    #[cfg(feature = "offscreen")]
    pub offscreen_passes: u32,
    /// Submissions of the frame's own encoder: one, or none when the host submits.
    pub submits: u32,
    /// Submissions ahead of that, which copy an atlas that has grown or shrunk. A steady frame has none.
    #[cfg(feature = "streaming")]
    pub atlas_copies: u32,
    /// Every byte sent to the GPU.
    pub upload_bytes: u64,
    /// The part of `upload_bytes` that was per-instance data, which a still scene keeps at zero.
    pub instance_upload_bytes: u64,
    /// The part of `upload_bytes` that was texels.
    pub texture_upload_bytes: u64,
    /// CPU time in the contexts' `prepare`: sorting, uploading, making pipelines. When a host calls `prepare`, the
    /// whole of [`Gpu::record`](crate::Gpu::record).
    pub prepare_time: Duration,
    /// CPU time recording render passes.
    pub encode_time: Duration,
    /// CPU time finishing the encoder and submitting it.
    pub submit_time: Duration,
    /// GPU time, from the first pass to the last, of the newest frame that the GPU has finished: an earlier one than
    /// this. `None` until there is one, without the feature `gpu-time`, on devices without timestamps, and when the
    /// driver gave false ones.
    pub gpu_time: Option<Duration>,
    /// What was held on the GPU when the frame ended.
    pub memory: GpuMemory,
}

impl FrameStats {
    /// All the CPU time that was measured.
    pub fn cpu_time(&self) -> Duration {
        self.prepare_time + self.encode_time + self.submit_time
    }
}
