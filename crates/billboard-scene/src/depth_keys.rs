use spriggan_engine_core::{
    Bindings, ComputeShader, Frame, GpuBuffer, GpuError, GpuId, Receipt, Uniforms, glam::Vec3, wgpu,
};
use spriggan_sprite_store::SortKeys;

const WORKGROUP_SIZE: u32 = 128;

/// Sort keys that are worked out where the positions already are, so that a turning camera uploads none.
#[derive(Debug, Default)]
pub(crate) struct DepthKeys {
    job: Uniforms,
    keys: Option<(GpuId, GpuBuffer)>,
    bindings: Bindings,
    /// Of the frame that worked out the keys, while they are current.
    written: Receipt,
    revision: u64,
}

struct KeyShader(ComputeShader);

impl DepthKeys {
    pub(crate) fn forget(&mut self) {
        self.written = Receipt::default();
    }

    pub(crate) fn get(
        &mut self,
        frame: &mut Frame<'_>,
        positions: &wgpu::Buffer,
        count: u32,
        back: Vec3,
    ) -> Result<SortKeys, GpuError> {
        let gpu = frame.gpu();
        // They grow as the positions do, which are three words each.
        let size = positions.size() / 3;
        let keys = match self.keys.take() {
            Some((made_on, keys)) if made_on == gpu.id() && keys.size() >= size => keys,
            _ => {
                self.forget();
                gpu.create_buffer("depth keys", size, wgpu::BufferUsages::STORAGE)?
            }
        };
        let keys: &wgpu::Buffer = &self.keys.insert((gpu.id(), keys)).1;
        if !self.written.is_good(gpu) {
            let job = self.job.write(frame, bytemuck::bytes_of(&back), bytemuck::bytes_of(&count))?;
            let shader = gpu
                .cache_or_make(|| ComputeShader::new(gpu, "depth keys", spriggan_shaders::DEPTH_KEYS).map(KeyShader))?;
            let bound = [job.into(), positions.into(), keys.into()];
            shader.0.run(frame, &mut self.bindings, &bound, count.div_ceil(WORKGROUP_SIZE))?;
            (self.written, self.revision) = (frame.receipt(), self.revision + 1);
        }
        Ok(SortKeys { keys: keys.clone(), sequence: None, count, revision: self.revision })
    }
}
