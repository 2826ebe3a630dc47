use std::sync::Arc;

use spriggan_engine_core::{
    Bindings, Compiled, DrawState, Gpu, GpuBuffer, GpuError, Lock, PassInfo, PipelineParts, wgpu,
};
use spriggan_sprite_atlas::{Filter, Wrap};
use wgpu::{BindingType, BufferUsages, ShaderStages};

use crate::compose::{ShaderKey, Switch};

/// Large enough to fill any GPU's waves, and small enough that the last chunk's spare quads cost nothing.
pub(crate) const QUADS_PER_CHUNK: u32 = 1024;
const VERTEX_STORAGE_BUFFERS: u32 = 5;
const NO_VERTEX_STORAGE: GpuError =
    GpuError::Unsupported("read five storage buffers in a vertex shader (WebGL2 has none)");
const STORAGE: BindingType = buffer(wgpu::BufferBindingType::Storage { read_only: true });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PipelineKey {
    pub(crate) shader: ShaderKey,
    pub(crate) pass: PassInfo,
    pub(crate) state: DrawState,
}

#[derive(Debug)]
pub(crate) struct Pipeline {
    pub(crate) key: PipelineKey,
    pub(crate) pipeline: Compiled<wgpu::RenderPipeline>,
    /// The store and its atlas, and then the hooks' textures.
    pub(crate) layouts: [wgpu::BindGroupLayout; 2],
    pub(crate) common: Arc<Common>,
}

/// What every pipeline of a device shares.
#[derive(Debug)]
pub(crate) struct Common {
    /// Six indices over four vertices, for two chunks of quads, so that a chunk can start at any quad of the first.
    pub(crate) indices: GpuBuffer,
    /// Fills the bindings that a draw has no use for.
    pub(crate) unused: GpuBuffer,
    samplers: [[wgpu::Sampler; 2]; 2],
}

impl Common {
    fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        if gpu.limits().max_storage_buffers_per_shader_stage < VERTEX_STORAGE_BUFFERS {
            return Err(NO_VERTEX_STORAGE);
        }
        // wgpu would lose the device over it. The first test lets a program with no OpenGL leave out the rest.
        if wgpu::Instance::enabled_backend_features().contains(wgpu::Backends::GL)
            && gpu.limits().max_compute_workgroups_per_dimension == 0
            && gpu.device().adapter_info().backend == wgpu::Backend::Gl
        {
            return Err(GpuError::Unsupported("bind storage buffers: OpenGL needs compute shaders for that"));
        }
        let corners: Vec<u16> =
            (0..2 * QUADS_PER_CHUNK as u16 * 6).map(|i| i / 6 * 4 + [0, 1, 2, 2, 1, 3][i as usize % 6]).collect();
        let indices =
            gpu.create_buffer("quad indices", corners.len() as u64 * 2, BufferUsages::INDEX | BufferUsages::COPY_DST)?;
        gpu.queue().write_buffer(&indices, 0, bytemuck::cast_slice(&corners));

        let sampler = |filter, address| {
            gpu.device().create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        let samplers = [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
            [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|address| sampler(filter, address))
        });
        Ok(Self { indices, unused: gpu.create_buffer("unused", 4, BufferUsages::STORAGE)?, samplers })
    }

    pub(crate) fn sampler(&self, filter: Filter, wrap: Wrap) -> &wgpu::Sampler {
        &self.samplers[usize::from(filter == Filter::Nearest)][usize::from(wrap == Wrap::Repeat)]
    }
}

pub(crate) fn common(gpu: &Gpu) -> Result<Arc<Common>, GpuError> {
    gpu.cache_or_make(|| Common::new(gpu))
}

/// A program has a handful, and each draw remembers its own, so a list is all the index they need.
#[derive(Debug, Default)]
struct Pipelines(Lock<Vec<Arc<Pipeline>>>);

/// More than this many are kept only while a draw holds them, so that reloading a shader does not leak.
const UNUSED_KEPT: usize = 64;

#[inline(never)]
pub(crate) fn pipeline(gpu: &Gpu, key: PipelineKey) -> Result<Arc<Pipeline>, GpuError> {
    let cache = gpu.cache::<Pipelines>();
    let mut pipelines = cache.0.lock();
    if let Some(found) = pipelines.iter().find(|pipeline| pipeline.key == key) {
        return Ok(Arc::clone(found));
    }
    let common = common(gpu)?;
    let made = Arc::new(create(gpu, key, common)?);
    if pipelines.len() >= UNUSED_KEPT
        && let Some(oldest) = pipelines.iter().position(|pipeline| Arc::strong_count(pipeline) == 1)
    {
        pipelines.remove(oldest);
    }
    pipelines.push(Arc::clone(&made));
    Ok(made)
}

#[inline(never)]
fn create(gpu: &Gpu, key: PipelineKey, common: Arc<Common>) -> Result<Pipeline, GpuError> {
    let label = Some("sprites");
    // OpenGL's limit may count only the fragment stage, and a host's device has no adapter whose flags could be read.
    let Ok(layouts) = gpu.checked(|device| layouts(device, &key.shader)) else { return Err(NO_VERTEX_STORAGE) };
    let pipeline = gpu.compile(|device| {
        let source = wgpu::ShaderSource::Wgsl(key.shader.compose().into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let used = if key.shader.extensions.texture_count == 0 { 1 } else { 2 };
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &layouts.each_ref().map(Some)[..used],
            immediate_size: 0,
        });
        key.pass.create_pipeline(device, &PipelineParts::new("sprites", module, key.state).layout(&layout))
    })?;
    Ok(Pipeline { key, pipeline, layouts, common })
}

fn layouts(device: &wgpu::Device, shader: &ShaderKey) -> [wgpu::BindGroupLayout; 2] {
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = |is_array| BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: if is_array { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 },
        multisampled: false,
    };
    let main = [
        (ShaderStages::VERTEX_FRAGMENT, buffer(wgpu::BufferBindingType::Uniform)),
        (ShaderStages::VERTEX, STORAGE),          // positions
        (ShaderStages::VERTEX, STORAGE),          // looks
        (ShaderStages::VERTEX_FRAGMENT, STORAGE), // extras
        (ShaderStages::VERTEX, STORAGE),          // draw order
        (ShaderStages::VERTEX_FRAGMENT, STORAGE), // frames
        (ShaderStages::FRAGMENT, texture(shader.has(Switch::PAGE_ARRAY))),
        (ShaderStages::FRAGMENT, sampler),
    ];
    let of_hooks = [(ShaderStages::FRAGMENT, texture(false)), (ShaderStages::FRAGMENT, sampler)];
    [layout(device, &main, main.len()), layout(device, &of_hooks, 2 * shader.extensions.texture_count)]
}

/// Goes round `bindings` until there are `count`.
fn layout(device: &wgpu::Device, bindings: &[(ShaderStages, BindingType)], count: usize) -> wgpu::BindGroupLayout {
    let entry = |number: usize| {
        let (visibility, ty) = bindings[number % bindings.len()];
        wgpu::BindGroupLayoutEntry { binding: number as u32, visibility, ty, count: None }
    };
    let entries: [_; Bindings::MAX] = std::array::from_fn(entry);
    let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some("sprites"), entries: &entries[..count] };
    device.create_bind_group_layout(&descriptor)
}

const fn buffer(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}
