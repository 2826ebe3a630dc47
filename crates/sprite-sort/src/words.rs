use spriggan_engine_core::{Frame, GpuError, wgpu};
use spriggan_gpu_array::{GpuArray, Tracked};

/// Keys or slots, with what an array needs to know to upload no more of them than it lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Words<'a> {
    /// With a number that no other words are given with, if there is one.
    Plain(&'a [u32], Option<u64>),
    Tracked(&'a Tracked<u32>),
}

impl<'a> Words<'a> {
    pub(crate) fn get(self) -> &'a [u32] {
        match self {
            Self::Plain(words, _) => words,
            Self::Tracked(words) => words,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct WordArray {
    pub(crate) array: GpuArray,
    /// The revision and the length of the plain words that it was given, and its own revision then.
    holds: Option<(u64, usize, u64)>,
}

impl WordArray {
    pub(crate) fn upload(&mut self, frame: &mut Frame<'_>, words: Words<'_>) -> Result<&wgpu::Buffer, GpuError> {
        match words {
            Words::Tracked(words) => return self.array.update(frame, &[words.for_gpu("words")]),
            Words::Plain(words, revision) => {
                let state = |array: &GpuArray| revision.map(|revision| (revision, words.len(), array.revision()));
                if self.holds.is_none() || self.holds != state(&self.array) || self.array.buffer(frame.gpu()).is_none()
                {
                    let buffer = self.array.overwrite(frame, size_of_val(words) as u64)?;
                    frame.upload(buffer, 0, bytemuck::cast_slice(words))?;
                    self.holds = state(&self.array);
                }
            }
        }
        self.array.buffer(frame.gpu()).ok_or(GpuError::DeviceLost)
    }
}
