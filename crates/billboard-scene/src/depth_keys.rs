use spriggan_engine_core::{
    Bindings, ComputeShader, Epoch, Frame, GpuBuffer, GpuError, GpuId, Uniforms, glam::Vec3, wgpu,
};
use spriggan_sprite_store::SortKeys;

const WORKGROUP_SIZE: u32 = 128;

/// Sort keys that are worked out where the positions already are, so that a turning camera uploads none.
#[derive(Debug, Default)]
pub(crate) struct DepthKeys {
    job: Uniforms,
    keys: Option<(GpuId, GpuBuffer)>,
    bindings: Bindings,
    /// When the keys were worked out, while they are good.
    good_in: Option<Epoch>,
    revision: u64,
}

struct KeyShader(ComputeShader);

impl DepthKeys {
    pub(crate) fn forget(&mut self) {
        self.good_in = None;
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
        if self.good_in != Some(gpu.epoch()) {
            let job = self.job.write(frame, bytemuck::bytes_of(&back), bytemuck::bytes_of(&count))?;
            let shader = gpu
                .cache_or_make(|| ComputeShader::new(gpu, "depth keys", spriggan_shaders::DEPTH_KEYS).map(KeyShader))?;
            let bound = [job.into(), positions.into(), keys.into()];
            shader.0.run(frame, &mut self.bindings, &bound, count.div_ceil(WORKGROUP_SIZE))?;
            (self.good_in, self.revision) = (Some(gpu.epoch()), self.revision + 1);
        }
        Ok(SortKeys { keys: keys.clone(), sequence: None, revision: self.revision })
    }
}
