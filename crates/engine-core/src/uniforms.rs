use crate::{Frame, GpuBuffer, GpuError, Receipt, wgpu::BufferUsages};

/// A uniform buffer that is uploaded only when its contents change. It needs no GPU to make.
#[derive(Debug, Default)]
pub struct Uniforms {
    held: Option<(Receipt, GpuBuffer)>,
    uploaded: Vec<u8>,
    revision: u64,
}

impl Uniforms {
    /// The size of the buffer. A shader may declare more than is written, such as the unused end of an array.
    pub const CAPACITY: usize = 2048;

    /// Makes the buffer start with `head` and then `tail`, from this point of the frame on.
    pub fn write(&mut self, frame: &mut Frame<'_>, head: &[u8], tail: &[u8]) -> Result<&wgpu::Buffer, GpuError> {
        let (gpu, capacity) = (frame.gpu(), Self::CAPACITY as u64);
        GpuError::check_limit("a size of uniforms", (head.len() + tail.len()) as u64, capacity)?;
        // After an error the buffer is not put back, so the next write starts afresh.
        let (mut written, buffer) = match self.held.take() {
            Some(held) if held.0.is_good(gpu) => held,
            _ => {
                self.uploaded.clear();
                (
                    frame.receipt(),
                    gpu.create_buffer("uniforms", capacity, BufferUsages::UNIFORM | BufferUsages::COPY_DST)?,
                )
            }
        };
        if self.uploaded.split_at_checked(head.len()) != Some((head, tail)) {
            head.clone_into(&mut self.uploaded);
            self.uploaded.extend_from_slice(tail);
            frame.upload(&buffer, 0, &self.uploaded)?;
            (written, self.revision) = (frame.receipt(), self.revision + 1);
        }
        Ok(&self.held.insert((written, buffer)).1)
    }

    /// A number that grows with each upload.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}
