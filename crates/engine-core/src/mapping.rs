use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use crate::GpuBuffer;

/// A buffer that goes round between the CPU and the GPU: mapped, used by a frame, and mapped again once that is done.
#[derive(Debug)]
pub struct Recycled {
    /// The buffer, which can be mapped.
    pub buffer: GpuBuffer,
    mapped: Arc<AtomicBool>,
}

impl Recycled {
    /// Takes charge of `buffer`.
    pub fn new(buffer: GpuBuffer) -> Self {
        Self { buffer, mapped: Arc::default() }
    }

    /// Maps it once `encoder` has been submitted and has run.
    pub fn map_after(&self, encoder: &wgpu::CommandEncoder, mode: wgpu::MapMode) {
        self.mapped.store(false, Ordering::Relaxed);
        let mapped = Arc::clone(&self.mapped);
        encoder.map_buffer_on_submit(&self.buffer, mode, .., move |result| {
            mapped.store(result.is_ok(), Ordering::Release);
        });
    }

    /// Whether that has happened.
    pub fn is_back(&self) -> bool {
        self.mapped.load(Ordering::Acquire)
    }

    /// Whether it never will: its encoder was dropped, or the device was lost.
    pub fn is_stranded(&self) -> bool {
        Arc::strong_count(&self.mapped) == 1 && !self.is_back()
    }
}
