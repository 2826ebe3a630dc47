use spriggan_engine_core::{
    Frame, Gpu, GpuBuffer, GpuError,
    wgpu::{self, BufferUsages},
};

use crate::Words;

const USAGE: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);

/// A storage buffer of `u32`s that is replaced only to grow. Its owner drops it when a frame that wrote to it is lost.
#[derive(Debug, Default)]
pub(crate) struct WordBuffer {
    buffer: Option<GpuBuffer>,
    /// The revision and the length of the contents, if they were uploaded with one.
    holds: Option<(u64, usize)>,
}

impl WordBuffer {
    pub(crate) fn get(&self) -> Option<&wgpu::Buffer> {
        self.buffer.as_deref()
    }

    /// The buffer as it is, or a tiny one, for a binding that will not be read.
    pub(crate) fn placeholder(&mut self, gpu: &Gpu, label: &str) -> Result<&wgpu::Buffer, GpuError> {
        grow(&mut self.buffer, gpu, label, 0)
    }

    /// Makes room for `words`, which the caller will overwrite.
    pub(crate) fn reserve(&mut self, gpu: &Gpu, label: &str, words: usize) -> Result<&wgpu::Buffer, GpuError> {
        self.holds = None;
        grow(&mut self.buffer, gpu, label, words)
    }

    /// Uploads what it lacks of `new`.
    pub(crate) fn upload(
        &mut self,
        frame: &mut Frame<'_>,
        label: &str,
        new: Words<'_>,
    ) -> Result<&wgpu::Buffer, GpuError> {
        let Words { words, revision, edits } = new;
        let has_room = self.buffer.as_ref().is_some_and(|buffer| buffer.size() >= size_of_val(words) as u64);
        let (held, wanted) = (self.holds.take().filter(|_| has_room), revision.map(|revision| (revision, words.len())));
        let (buffer, whole) = (grow(&mut self.buffer, frame.gpu(), label, words.len())?, 0..words.len());
        let lacking = match (held, edits) {
            (Some(_), _) if held == wanted => &[],
            (Some((held, _)), Some((earlier, runs))) if held == earlier => runs,
            _ => std::slice::from_ref(&whole),
        };
        for run in lacking {
            frame.upload(buffer, 4 * run.start as u64, bytemuck::cast_slice(&words[run.clone()]))?;
        }
        self.holds = wanted;
        Ok(buffer)
    }
}

fn grow<'a>(
    place: &'a mut Option<GpuBuffer>,
    gpu: &Gpu,
    label: &str,
    words: usize,
) -> Result<&'a wgpu::Buffer, GpuError> {
    // An empty buffer cannot be bound.
    let needed = 4 * words.max(1) as u64;
    let buffer = match place.take() {
        Some(buffer) if buffer.size() >= needed => buffer,
        _ => {
            let limit = gpu.max_storage_bytes();
            gpu.create_buffer(label, needed.next_power_of_two().min(limit / 4 * 4).max(needed), USAGE)?
        }
    };
    Ok(place.insert(buffer))
}
