//! Positions that a program's own shaders write.

use spriggan_engine_core::{Gpu, GpuId, wgpu};

use crate::{Family, Slots};

#[derive(Default)]
struct PositionBuffer(Option<(GpuId, wgpu::Buffer)>);

impl<F: Family> Slots<F> {
    /// The buffer that its positions come from on this device, if the program has given it one.
    #[inline]
    pub fn position_buffer(&self, gpu: &Gpu) -> Option<&wgpu::Buffer> {
        if !cfg!(feature = "gpu-positions") {
            return None;
        }
        self.extension::<PositionBuffer>()?.0.as_ref().filter(|given| given.0 == gpu.id()).map(|given| &given.1)
    }
}

/// # Positions on the GPU
#[cfg(feature = "gpu-positions")]
impl<F: Family, T> crate::Store<F, T> {
    /// Draws each sprite where `buffer` says, and uploads no position. Culling, a y-sort and the sort of billboards read the
    /// buffer too, in every frame.
    ///
    /// The buffer has the `STORAGE` usage, and is laid out as the [`positions`](crate::Columns::positions) column is: by
    /// index, two `f32`s for a sprite, or three for a billboard, measured from its system's origin. A draw fails if it has
    /// fewer than there are sprites.
    ///
    /// The CPU keeps the positions that the program last set. Picks, bounds and `position` go by those, and so does a draw
    /// on any other device, such as the one that follows a lost one.
    ///
    /// # Errors
    ///
    /// The device has no compute shaders, or the buffer lacks that usage or is too large to bind.
    pub fn set_position_buffer(
        &mut self,
        gpu: &Gpu,
        buffer: &wgpu::Buffer,
    ) -> Result<(), spriggan_engine_core::GpuError> {
        use spriggan_engine_core::GpuError;

        if gpu.capabilities().max_workgroups(1, 1, 0) == 0 {
            return Err(GpuError::Unsupported("take positions from a buffer: it has no compute shaders"));
        }
        if !buffer.usage().contains(wgpu::BufferUsages::STORAGE) || !buffer.size().is_multiple_of(4) {
            return Err(GpuError::Unsupported(
                "take positions from a buffer that lacks `STORAGE`, or ends inside a float",
            ));
        }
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
}
