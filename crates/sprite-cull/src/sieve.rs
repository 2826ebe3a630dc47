use std::mem::offset_of;

use spriggan_engine_core::{
    Bindings, Bound, Frame, Gpu, GpuBuffer, GpuError, GpuId, Uniforms,
    wgpu::{self, BufferUsages},
};
use spriggan_gpu_array::{ArrayStorage, GpuArray};
use spriggan_sprite_pipeline::Indirect;

use crate::kernels::{Compactor, Job, RECORD_BYTES, TALLY_BYTES, TILE};

/// Bind group 0 of a draw's module. Its entry points for culling have their own bindings 1 and 2.
pub(crate) type Group = [Bound; 8];

/// Makes a shorter list of slots from a longer one, in the same order.
#[derive(Debug, Default)]
pub(crate) struct Sieve {
    records: GpuArray,
    survivors: GpuArray,
    tally: Option<(GpuId, GpuBuffer)>,
    job: Uniforms,
    bindings: Bindings,
}

impl Sieve {
    /// Lists what `mark` marks of the items of `job`. A list whose length only the GPU knows comes with its `tally`.
    pub(crate) fn run(
        &mut self,
        frame: &mut Frame<'_>,
        (job, tally): (Job, Option<&wgpu::Buffer>),
        mut group: Group,
        mark: impl FnOnce(&mut Frame<'_>, &Group) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let (gpu, tiles) = (frame.gpu(), job.count.div_ceil(TILE));
        let uniforms = self.job.write(frame, bytemuck::bytes_of(&job), &[])?;
        if let Some(tally) = tally {
            let count = offset_of!(Job, count) as u64;
            frame.encoder().copy_buffer_to_buffer(tally, Indirect::COUNT_OFFSET, uniforms, count, 4);
        }
        group[1] = uniforms.into();
        group[2] = self.records.reserve(gpu, u64::from(tiles) * RECORD_BYTES)?.into();
        mark(frame, &group)?;

        let tally = match &mut self.tally {
            Some((made_on, tally)) if *made_on == gpu.id() => tally,
            stale => {
                let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::INDIRECT;
                &stale.insert((gpu.id(), gpu.create_buffer("cull tally", TALLY_BYTES, usage)?)).1
            }
        };
        let [_, uniforms, records, .., list] = group;
        let survivors = self.survivors.overwrite(frame, 4 * u64::from(job.count))?;
        let bound = [uniforms, records, list, survivors.into(), (&**tally).into()];
        Compactor::shared(gpu)?.0.run(frame, &mut self.bindings, &bound, tiles)
    }

    /// What it last listed, and the tally of that, unless that frame was given up or on another device.
    pub(crate) fn list(&self, gpu: &Gpu) -> Option<(&ArrayStorage, &wgpu::Buffer)> {
        Some((self.survivors.storage(gpu)?, &self.tally.as_ref()?.1))
    }
}
