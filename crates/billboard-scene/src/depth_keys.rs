use spriggan_engine_core::{Bindings, ComputeShader, Frame, GpuBuffer, GpuError, GpuId, Uniforms, glam::Vec3, wgpu};

const WORKGROUP_SIZE: u32 = 128;

/// Sort keys that are worked out where the positions already are, so that a turning camera uploads none.
#[derive(Debug, Default)]
pub(crate) struct DepthKeys {
    job: Uniforms,
    keys: Option<(GpuId, GpuBuffer)>,
    bindings: Bindings,
}

struct KeyShader(ComputeShader);

impl DepthKeys {
    pub(crate) fn compute(
        &mut self,
        frame: &mut Frame<'_>,
        positions: &wgpu::Buffer,
        count: u32,
        back: Vec3,
    ) -> Result<&wgpu::Buffer, GpuError> {
        let gpu = frame.gpu();
        // They grow as the positions do, which are three words each.
        let size = positions.size() / 3;
        let keys = match self.keys.take() {
            Some((made_on, keys)) if made_on == gpu.id() && keys.size() >= size => keys,
            _ => gpu.create_buffer("depth keys", size, wgpu::BufferUsages::STORAGE)?,
        };
        let keys: &wgpu::Buffer = &self.keys.insert((gpu.id(), keys)).1;
        let job = self.job.write(frame, bytemuck::bytes_of(&back), bytemuck::bytes_of(&count))?;
        let shader =
            gpu.cache_or_make(|| ComputeShader::new(gpu, "depth keys", spriggan_shaders::DEPTH_KEYS).map(KeyShader))?;
        let bound = [job.into(), positions.into(), keys.into()];
        shader.0.run(frame, &mut self.bindings, &bound, count.div_ceil(WORKGROUP_SIZE))?;
        Ok(keys)
    }
}
