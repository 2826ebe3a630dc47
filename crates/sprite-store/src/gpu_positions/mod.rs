//! Positions that a program's own shaders write.

#[cfg(feature = "gpu-positions")]
pub(crate) mod given;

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
