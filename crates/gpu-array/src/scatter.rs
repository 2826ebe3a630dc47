use spriggan_engine_core::{Bindings, ComputeShader, Frame, Gpu, GpuBuffer, GpuError, wgpu};

use crate::{Changes, GpuColumn};

const THREADS: u32 = 64;
const HEADER_WORDS: usize = 2;

/// Sends scattered changes as `Patches` for `scatter.wgsl`.
#[derive(Debug, Default)]
pub(crate) struct Scatter {
    words: Vec<u32>,
    patches: Option<GpuBuffer>,
    bindings: Bindings,
}

impl Scatter {
    pub(crate) fn runs_on(gpu: &Gpu) -> bool {
        gpu.capabilities().max_workgroups(THREADS, 2, 0) > 0
    }

    /// Sends the changes of a column that starts `offset` bytes into `target`.
    pub(crate) fn send(
        &mut self,
        frame: &mut Frame<'_>,
        (target, offset): (&wgpu::Buffer, u64),
        column: &GpuColumn<'_>,
        changes: Changes<'_>,
    ) -> Result<(), GpuError> {
        let width = column.stride / 4;
        self.words.clear();
        self.words.extend([0; HEADER_WORDS]);
        for slot in changes.flatten() {
            self.words.push((offset / 4) as u32 + (slot * width) as u32);
            let (value, _) = column.bytes[slot * column.stride..][..column.stride].as_chunks();
            self.words.extend(value.iter().map(|&word| u32::from_ne_bytes(word)));
        }
        let count = ((self.words.len() - HEADER_WORDS) / (width + 1)) as u32;
        self.words[..HEADER_WORDS].copy_from_slice(&[count, width as u32]);

        let (gpu, bytes) = (frame.gpu(), bytemuck::cast_slice(&self.words));
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let patches: &wgpu::Buffer = match &mut self.patches {
            Some(patches) if patches.size() >= bytes.len() as u64 => patches,
            outgrown => outgrown.insert(gpu.create_buffer("patches", bytes.len().next_power_of_two() as u64, usage)?),
        };
        frame.upload(patches, 0, bytes)?;
        let shader =
            gpu.cache_or_make(|| ComputeShader::new(gpu, "scatter", spriggan_shaders::SCATTER).map(ScatterShader))?;
        shader.0.run(frame, &mut self.bindings, &[patches.into(), target.into()], count.div_ceil(THREADS))
    }
}

struct ScatterShader(ComputeShader);
