//! The pipelines of `sort.wgsl`, and what the two sides have to agree on.

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{Compiled, Gpu, GpuError, wgpu};

pub(crate) const THREADS: u32 = 128;
/// The items that one workgroup sorts.
pub(crate) const TILE: u32 = 2048;
pub(crate) const DIGITS: u32 = 256;
pub(crate) const SHIFTS: [u32; 4] = [0, 8, 16, 24];
pub(crate) const STORAGE_BUFFERS: u32 = 5;
/// What `scatter` uses, which is the most.
pub(crate) const WORKGROUP_BYTES: u32 = 4 * (TILE + DIGITS + 2 * THREADS);

/// The uniforms for one digit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Job {
    pub(crate) shift: u32,
    pub(crate) slot_count: u32,
    pub(crate) key_count: u32,
    pub(crate) sequenced: u32,
}

impl Job {
    /// The words between one job and the next: the coarsest alignment that a device may ask of a binding.
    pub(crate) const STRIDE: usize = 64;

    pub(crate) fn padded(self) -> [u32; Self::STRIDE] {
        let mut words = [0; Self::STRIDE];
        bytemuck::bytes_of_mut(&mut words)[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&self));
        words
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kernels {
    layout: wgpu::BindGroupLayout,
    pub(crate) gather: wgpu::ComputePipeline,
    pub(crate) count: wgpu::ComputePipeline,
    pub(crate) scan: wgpu::ComputePipeline,
    pub(crate) scatter: wgpu::ComputePipeline,
}

impl Kernels {
    /// The most slots that a device can sort, which is none without compute shaders.
    pub(crate) fn capacity(gpu: &Gpu) -> u64 {
        let device = gpu.capabilities();
        Self::capacity_within(
            device.max_workgroups(THREADS, STORAGE_BUFFERS, WORKGROUP_BYTES),
            device.max_array_bytes(),
        )
    }

    pub(crate) fn capacity_within(workgroups: u32, array_bytes: u64) -> u64 {
        let words = (array_bytes / 4).min(u32::MAX.into());
        let tiles = (words / u64::from(TILE)).min(workgroups.into());
        if workgroups >= DIGITS { tiles * u64::from(TILE) } else { 0 }
    }

    /// The pipelines that all sorters on `gpu` share.
    pub(crate) fn shared(gpu: &Gpu) -> Result<Compiled<Self>, GpuError> {
        Ok(Compiled::clone(&*gpu.cache_or_make(|| gpu.compile(Self::new))?))
    }

    fn new(device: &wgpu::Device) -> Self {
        let label = Some("sort");
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        };
        let storage = |binding, read_only| entry(binding, wgpu::BufferBindingType::Storage { read_only });
        let job = entry(0, wgpu::BufferBindingType::Uniform);
        let entries =
            &[job, storage(1, true), storage(2, true), storage(3, false), storage(4, false), storage(5, false)];
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        });
        let source = wgpu::ShaderSource::Wgsl(spriggan_shaders::SORT.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let [gather, count, scan, scatter] = ["gather", "count", "scan", "scatter"].map(|entry_point| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry_point),
                layout: Some(&pipeline_layout),
                module: &module,
                entry_point: Some(entry_point),
                // The shaders clear what they need to with all their threads, where most backends would use one.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        });
        Self { layout, gather, count, scan, scatter }
    }

    /// Binds the job for `SHIFTS[digit]`, and `storage` in the shader's order.
    pub(crate) fn bind(
        &self,
        device: &wgpu::Device,
        jobs: &wgpu::Buffer,
        digit: usize,
        storage: [&wgpu::Buffer; STORAGE_BUFFERS as usize],
    ) -> wgpu::BindGroup {
        let size = 4 * Job::STRIDE as u64;
        let job = wgpu::BufferBinding { buffer: jobs, offset: digit as u64 * size, size: wgpu::BufferSize::new(size) };
        let entries: [_; 1 + STORAGE_BUFFERS as usize] = std::array::from_fn(|binding| wgpu::BindGroupEntry {
            binding: binding as u32,
            resource: match binding {
                0 => wgpu::BindingResource::Buffer(job.clone()),
                _ => storage[binding - 1].as_entire_binding(),
            },
        });
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("sort"),
            layout: &self.layout,
            entries: &entries,
        })
    }
}
