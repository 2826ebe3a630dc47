use spriggan_engine_core::{
    Gpu, GpuError,
    wgpu::{self, BufferUsages},
};

use super::PositionBuffer;
use crate::{Family, Store};

/// Why a buffer could not be taken or read. The sprites are unchanged.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum PositionBufferError {
    /// The device has no compute shaders, cannot bind so large a buffer, or is lost.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The buffer was made without a usage that is needed.
    #[error("the buffer of positions lacks the usage {0}")]
    MissingUsage(&'static str),
    /// The buffer is too short, or does not end after a whole `f32`.
    #[error(
        "a buffer of {size} bytes does not suit {sprites} positions of {each} bytes: it needs room for all, in whole floats"
    )]
    WrongSize {
        /// Its size in bytes.
        size: u64,
        /// How many sprites there are.
        sprites: usize,
        /// The size of a position in bytes.
        each: usize,
    },
    /// There is no buffer to read on this device.
    #[error("these sprites have no buffer of positions on this device")]
    NoBuffer,
}

spriggan_engine_core::debug_as_display!(PositionBufferError);

/// # Positions on the GPU
impl<F: Family, T> Store<F, T> {
    /// Draws each sprite where `buffer` says, and uploads no position. Culling, a y-sort and the sort of billboards read the
    /// buffer too, in every frame.
    ///
    /// The buffer has the `STORAGE` usage, and is laid out as the [`positions`](crate::Columns::positions) column is: by
    /// index, two `f32`s for a sprite, or three for a billboard, measured from its system's origin. A draw fails once there
    /// are more sprites than it has room for.
    ///
    /// The CPU keeps the positions that it last had. Picks, bounds and `position` go by those, and so does a draw on any
    /// other device, such as the one that follows a lost one.
    ///
    /// # Errors
    ///
    /// The device has no compute shaders, or the buffer lacks that usage, or is too short or too large to bind.
    pub fn set_position_buffer(&mut self, gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<(), PositionBufferError> {
        if gpu.capabilities().max_workgroups(1, 1, 0) == 0 {
            return Err(GpuError::Unsupported("take positions from a buffer: it has no compute shaders").into());
        }
        self.check_buffer(buffer, BufferUsages::STORAGE, "STORAGE")?;
        GpuError::check_limit("a buffer of positions", buffer.size(), gpu.capabilities().max_array_bytes())?;
        self.slots.extension_or_default::<PositionBuffer>().0 = Some((gpu.id(), buffer.clone()));
        Ok(())
    }

    /// The buffer that its positions come from on this device. After a device is lost, the new one has none.
    pub fn position_buffer(&self, gpu: &Gpu) -> Option<&wgpu::Buffer> {
        self.slots.position_buffer(gpu)
    }

    /// Goes back to the positions that the CPU has. Returns whether there was a buffer.
    pub fn remove_position_buffer(&mut self) -> bool {
        self.slots.remove_extension::<PositionBuffer>()
    }

    /// Copies the buffer to the CPU's positions, as the work that has been submitted leaves it. It waits for the GPU.
    ///
    /// # Errors
    ///
    /// There is no buffer, it lacks the `COPY_SRC` usage or has been outgrown, or the device is lost.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read_back_positions(&mut self, gpu: &Gpu) -> Result<(), PositionBufferError> {
        pollster::block_on(self.read_back_positions_async(gpu))
    }

    /// The form of `read_back_positions` that also works on the web.
    ///
    /// # Errors
    ///
    /// As for that.
    pub async fn read_back_positions_async(&mut self, gpu: &Gpu) -> Result<(), PositionBufferError> {
        let buffer = self.position_buffer(gpu).ok_or(PositionBufferError::NoBuffer)?;
        let bytes = self.check_buffer(buffer, BufferUsages::COPY_SRC, "COPY_SRC")?;
        if bytes == 0 {
            return Ok(());
        }
        let readable = gpu.create_buffer("positions", bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
        gpu.checked(|device| {
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(buffer, 0, &readable, 0, bytes);
            gpu.queue().submit([encoder.finish()]);
        })?;
        let read = gpu.read_buffer(&readable).await?;
        bytemuck::cast_slice_mut(&mut self.slots.positions_mut()).copy_from_slice(&read);
        Ok(())
    }

    /// Returns how many of its bytes are positions.
    fn check_buffer(
        &self,
        buffer: &wgpu::Buffer,
        usage: BufferUsages,
        name: &'static str,
    ) -> Result<u64, PositionBufferError> {
        let (size, sprites, each) = (buffer.size(), self.len(), size_of::<F::Position>());
        if !buffer.usage().contains(usage) {
            Err(PositionBufferError::MissingUsage(name))
        } else if size < (sprites * each) as u64 || !size.is_multiple_of(4) {
            Err(PositionBufferError::WrongSize { size, sprites, each })
        } else {
            Ok((sprites * each) as u64)
        }
    }
}
