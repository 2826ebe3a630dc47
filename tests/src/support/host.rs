//! A program that owns its textures, its encoder and its render pass.

use spriggan::{Color, Frame, Gpu, GpuError, Image, PassInfo, UVec2, wgpu};
use wgpu::TextureUsages;

pub(crate) fn host_texture(
    gpu: &Gpu,
    size: impl Into<UVec2>,
    format: wgpu::TextureFormat,
    samples: u32,
    usage: TextureUsages,
) -> wgpu::Texture {
    let size = size.into();
    gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: Some("host"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// The attachments of a host's pass.
pub(crate) struct HostPass {
    pub(crate) info: PassInfo,
    gpu: Gpu,
    resolved: wgpu::Texture,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
    clear_depth: f32,
}

impl HostPass {
    pub(crate) const CLEAR_DEPTH: f32 = 0.25;

    pub(crate) fn new(gpu: &Gpu, info: PassInfo) -> Self {
        let attachment = |format| {
            host_texture(gpu, info.size, format, info.samples, TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default())
        };
        let readable = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Self {
            info,
            gpu: gpu.clone(),
            resolved: host_texture(gpu, info.size, info.format, 1, readable),
            multisampled: (info.samples > 1).then(|| attachment(info.format)),
            depth: info.depth.map(|depth| attachment(depth.format)),
            clear_depth: Self::CLEAR_DEPTH,
        }
    }

    pub(crate) fn with_depth(self, clear_depth: f32) -> Self {
        Self { clear_depth, ..self }
    }

    /// A new encoder, holding what `prepare` recorded.
    #[track_caller]
    pub(crate) fn prepare<E: From<GpuError> + std::fmt::Debug>(
        &self,
        prepare: impl FnOnce(&mut Frame<'_>) -> Result<(), E>,
    ) -> wgpu::CommandEncoder {
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        let stats = self.gpu.record(&mut encoder, prepare).unwrap();
        assert_eq!(stats.submits, 0, "submitting is the host's business");
        encoder
    }

    /// Clears the attachments, lets `render` draw, submits once and reads the result.
    #[track_caller]
    pub(crate) fn render(
        &self,
        mut encoder: wgpu::CommandEncoder,
        background: Color,
        render: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> Image {
        let resolved = self.resolved.create_view(&Default::default());
        let [r, g, b, a] = self.info.color_space().decode(background).map(f64::from);
        let color = wgpu::RenderPassColorAttachment {
            view: self.multisampled.as_ref().unwrap_or(&resolved),
            depth_slice: None,
            resolve_target: self.multisampled.is_some().then_some(&resolved),
            ops: cleared_to(wgpu::Color { r, g, b, a }),
        };
        let depth = self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(cleared_to(self.clear_depth)),
            stencil_ops: None,
        });
        render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            ..Default::default()
        }));
        self.gpu.queue().submit([encoder.finish()]);
        self.gpu.read_image(&self.resolved).unwrap()
    }

    /// A pipeline whose three vertices cover the pass with white at `depth`, in the channels of `write_mask`.
    pub(crate) fn flood(
        &self,
        depth: f32,
        compare: wgpu::CompareFunction,
        write_mask: wgpu::ColorWrites,
    ) -> wgpu::RenderPipeline {
        let source = format!(
            "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
                return vec4f(vec2f(vec2u(i & 1u, i >> 1u)) * 4.0 - 1.0, {depth:?}, 1.0);
            }}
            @fragment fn white() -> @location(0) vec4f {{ return vec4f(1.0); }}"
        );
        let (device, source) = (self.gpu.device(), wgpu::ShaderSource::Wgsl(source.into()));
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("flood"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { write_mask, ..self.info.format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: self.info.depth.map(|depth| wgpu::DepthStencilState {
                format: depth.format,
                depth_write_enabled: Some(false),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.info.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn cleared_to<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}
