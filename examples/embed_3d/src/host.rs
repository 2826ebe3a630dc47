//! The renderer that was here first. It knows nothing of its guests.

use spriggan::{Color, PixelRect, UVec2, wgpu};

use crate::Eye;

pub(crate) const SAMPLES: u32 = 4;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const SHADOW_SIDE: u32 = 2048;
pub(crate) const SKY: Color = Color::hex(0xcfe3f0);
pub(crate) const FOG_RANGE: [f32; 2] = [12.0, 70.0];
/// `host.wgsl` makes each box from its number: the ground, twelve stones and six lintels.
const BOXES: u32 = 19;

pub(crate) struct Host {
    pub(crate) size: UVec2,
    pub(crate) format: wgpu::TextureFormat,
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
    shadow_map: wgpu::TextureView,
    shadow_pipeline: wgpu::RenderPipeline,
    main_pipeline: wgpu::RenderPipeline,
    /// For the sun, and for each half.
    cameras: [(wgpu::Buffer, wgpu::BindGroup); 3],
}

impl Host {
    pub(crate) fn new(device: &wgpu::Device, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("host.wgsl"));
        let (shadow_pipeline, main_pipeline) = (pipeline(device, module, None), pipeline(device, module, Some(format)));
        let shadow_map = attachment(device, UVec2::splat(SHADOW_SIDE), DEPTH_FORMAT, 1);
        let (compare, filter) = (Some(wgpu::CompareFunction::LessEqual), wgpu::FilterMode::Linear);
        let sampler = wgpu::SamplerDescriptor { compare, mag_filter: filter, min_filter: filter, ..Default::default() };
        let sampler = device.create_sampler(&sampler);

        let cameras = [(&shadow_pipeline, 1), (&main_pipeline, 3), (&main_pipeline, 3)].map(|(pipeline, bindings)| {
            let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: 224,
                usage,
                mapped_at_creation: false,
            });
            let resources = [
                buffer.as_entire_binding(),
                wgpu::BindingResource::TextureView(&shadow_map),
                wgpu::BindingResource::Sampler(&sampler),
            ];
            let entries: Vec<_> = (0..bindings)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let layout = &pipeline.get_bind_group_layout(0);
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
            (buffer, group)
        });
        let [color, depth] = [format, DEPTH_FORMAT].map(|format| attachment(device, size, format, SAMPLES));
        Self { size, format, color, depth, shadow_map, shadow_pipeline, main_pipeline, cameras }
    }

    /// With a gap between them.
    pub(crate) fn halves(&self) -> [PixelRect; 2] {
        let width = self.size.x / 2 - 1;
        [0, self.size.x - width].map(|left| PixelRect::new([left, 0], [width, self.size.y]))
    }

    pub(crate) fn prepare(&self, queue: &wgpu::Queue, sun: Eye, [left, right]: [Eye; 2]) {
        let sky = [SKY.r, SKY.g, SKY.b, SKY.a].map(|channel| f32::from(channel) / 255.0);
        for ((buffer, _), eye) in self.cameras.iter().zip([sun, left, right]) {
            queue.write_buffer(buffer, 0, bytemuck::cast_slice(&[eye.view, eye.projection, sun.projection * sun.view]));
            queue.write_buffer(buffer, 192, bytemuck::cast_slice(&sky));
            queue.write_buffer(buffer, 208, bytemuck::cast_slice(&FOG_RANGE));
        }
    }

    /// Leaves the pass open for whatever else casts a shadow.
    pub(crate) fn draw_shadows<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let mut pass = begin_pass(encoder, &[], &self.shadow_map);
        pass.set_pipeline(&self.shadow_pipeline);
        pass.set_bind_group(0, &self.cameras[0].1, &[]);
        pass.draw(0..36, 1..BOXES);
        pass
    }

    pub(crate) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b] = [SKY.r, SKY.g, SKY.b].map(|channel| f64::from(channel) / 255.0);
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: wgpu::StoreOp::Discard,
        };
        let color =
            wgpu::RenderPassColorAttachment { view: &self.color, depth_slice: None, resolve_target: Some(target), ops };
        begin_pass(encoder, &[Some(color)], &self.depth)
    }

    /// Leaves the viewport set to that half.
    pub(crate) fn draw_half(&self, pass: &mut wgpu::RenderPass<'_>, half: usize) {
        let PixelRect { origin, size } = self.halves()[half];
        pass.set_viewport(origin.x as f32, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_pipeline(&self.main_pipeline);
        pass.set_bind_group(0, &self.cameras[1 + half].1, &[]);
        pass.draw(0..36, 0..BOXES);
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
    let depth_stencil_attachment =
        Some(wgpu::RenderPassDepthStencilAttachment { view: depth, depth_ops, stencil_ops: None });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}

fn attachment(device: &wgpu::Device, size: UVec2, format: wgpu::TextureFormat, sample_count: u32) -> wgpu::TextureView {
    let read = if sample_count == 1 { wgpu::TextureUsages::TEXTURE_BINDING } else { wgpu::TextureUsages::empty() };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | read,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// With no colour format, it is the shadow pass's.
fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    color: Option<wgpu::TextureFormat>,
) -> wgpu::RenderPipeline {
    let targets = &[color.map(Into::into)];
    let compilation_options = wgpu::PipelineCompilationOptions::default;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: color.map(|_| wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: color.map_or(1, |_| SAMPLES), ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
