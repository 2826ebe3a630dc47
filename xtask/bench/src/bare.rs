//! The workload on bare wgpu: the limit that a sprite library can approach.

use spriggan::{FrameStats, Gpu, Image, Target, Vec2, wgpu};
use wgpu::{
    BufferUsages as Use,
    util::{BufferInitDescriptor, DeviceExt, StagingBelt},
};

use crate::{
    cloud, crowd,
    measure::Contender,
    workload::{self, FORMAT, SPRITE_SIZE, Workload},
};

const CHUNK_QUADS: u32 = 4000;
/// Size, uv rectangle, rotation and tint.
const RECORD: [f32; 11] = [SPRITE_SIZE, SPRITE_SIZE, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0];

#[derive(Clone, Copy, PartialEq)]
enum Draw {
    InstancedStrip,
    IndexedChunks,
    ThroughOrder,
    Billboards,
    Creatures,
}

pub(crate) struct Bare {
    workload: Workload,
    draw: Draw,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    /// Without one it uploads with `write_buffer`.
    belt: Option<StagingBelt>,
    position_buffer: wgpu::Buffer,
    record_buffer: wgpu::Buffer,
    order_buffer: wgpu::Buffer,
    index_buffer: wgpu::Buffer,
    camera_buffer: wgpu::Buffer,
    frame: u32,
    drawn: u32,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl Bare {
    /// Each way of drawing and uploading that might be the fastest. The best of them is the baseline.
    pub(crate) fn contenders(gpu: &Gpu, workload: Workload, count: u32) -> spriggan::Result<Vec<Self>> {
        let (draws, uses_belt): (&[_], &[_]) = match workload {
            Workload::Static | Workload::Sparse | Workload::World | Workload::WorldLarge => {
                (&[Draw::InstancedStrip, Draw::IndexedChunks], &[false])
            }
            Workload::Moving => (&[Draw::InstancedStrip, Draw::IndexedChunks], &[false, true]),
            Workload::Small => (&[Draw::InstancedStrip], &[false, true]),
            Workload::Ysort => (&[Draw::ThroughOrder], &[false, true]),
            Workload::Billboards => (&[Draw::Billboards], &[false]),
            Workload::Crowd => (&[Draw::Creatures], &[false]),
            Workload::CrowdMoving | Workload::CrowdYsort | Workload::CrowdYsortMixed => {
                (&[Draw::Creatures], &[false, true])
            }
        };
        // Room for twice a world's share that is in view.
        let count = if workload.is_world() { count / 50 + 100 } else { count };
        let ways = draws.iter().flat_map(|&draw| uses_belt.iter().map(move |&uses_belt| (draw, uses_belt)));
        ways.map(|(draw, uses_belt)| Self::new(gpu, workload, count, draw, uses_belt)).collect()
    }

    /// The simplest of them.
    pub(crate) fn still(gpu: &Gpu, count: u32) -> spriggan::Result<Self> {
        Self::new(gpu, Workload::Static, count, Draw::InstancedStrip, false)
    }

    fn new(gpu: &Gpu, workload: Workload, count: u32, draw: Draw, uses_belt: bool) -> spriggan::Result<Self> {
        let device = gpu.device();
        let (positions, velocities): (Vec<_>, Vec<_>) = workload::sprites(count).unzip();
        let indices: Vec<u16> = (0..CHUNK_QUADS as u16).flat_map(|q| [0, 1, 2, 2, 1, 3].map(|k| q * 4 + k)).collect();
        let buffer =
            |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        let (mut record, cloud) = (RECORD, cloud::positions(count));
        let mut position_bytes = bytemuck::cast_slice(&positions);
        if draw == Draw::Billboards {
            record[..2].fill(cloud::side());
            position_bytes = bytemuck::cast_slice(&cloud);
        }
        let (picture, records) = match draw {
            Draw::Creatures => {
                crowd::for_bare(workload).map(|(page, kinds)| (page, bytemuck::cast_slice(&kinds).to_vec()))?
            }
            _ => (workload::disc()?, record.repeat(positions.len())),
        };
        let order: Vec<u32> = (0..count).collect();
        let camera_buffer = buffer(&[0; 128], Use::UNIFORM | Use::COPY_DST);
        let position_buffer = buffer(position_bytes, Use::VERTEX | Use::STORAGE | Use::COPY_DST);
        let record_buffer = buffer(bytemuck::cast_slice(&records), Use::VERTEX | Use::STORAGE);
        let order_buffer = buffer(bytemuck::cast_slice(&order), Use::STORAGE | Use::COPY_DST);
        let index_buffer = buffer(bytemuck::cast_slice(&indices), Use::INDEX);

        let (entry_point, bindings) = match draw {
            Draw::InstancedStrip => ("strip", 2),
            Draw::IndexedChunks => ("chunked", 4),
            Draw::ThroughOrder => ("sorted", 5),
            Draw::Billboards => ("billboard", 6),
            Draw::Creatures => ("creature", 5),
        };
        let pipeline = pipeline(device, entry_point, draw);
        let linear = wgpu::FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let (image, sampler) = (view_of(gpu, &picture), device.create_sampler(&sampler));
        let resources = [
            wgpu::BindingResource::TextureView(&image),
            wgpu::BindingResource::Sampler(&sampler),
            position_buffer.as_entire_binding(),
            record_buffer.as_entire_binding(),
            order_buffer.as_entire_binding(),
            camera_buffer.as_entire_binding(),
        ];
        let entries: Vec<_> = (0..bindings)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        let belt = uses_belt.then(|| StagingBelt::new(device.clone(), position_buffer.size()));
        Ok(Self {
            workload,
            draw,
            positions,
            velocities,
            belt,
            position_buffer,
            record_buffer,
            order_buffer,
            index_buffer,
            camera_buffer,
            frame: 0,
            drawn: count,
            pipeline,
            group,
        })
    }

    /// Takes what `script::free_uploads` made for the coming frame.
    pub(crate) fn accept(&mut self, gpu: &Gpu, upload: &[u8]) {
        if self.workload.is_world() {
            self.drawn = (upload.len() / size_of::<Vec2>()) as u32;
        }
        let buffer = if self.workload == Workload::Sparse || self.workload.is_world() {
            &self.position_buffer
        } else {
            &self.order_buffer
        };
        gpu.queue().write_buffer(buffer, 0, upload);
        gpu.queue().submit([]);
    }

    fn record_pass(&self, encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView) {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        let count = self.drawn;
        if self.draw == Draw::InstancedStrip {
            pass.set_vertex_buffer(0, self.position_buffer.slice(..));
            pass.set_vertex_buffer(1, self.record_buffer.slice(..));
            let each = count / self.workload.layers();
            (0..self.workload.layers()).for_each(|layer| pass.draw(0..4, layer * each..(layer + 1) * each));
        } else {
            let whole_chunks = count / CHUNK_QUADS;
            pass.set_index_buffer(self.index_buffer.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..6 * CHUNK_QUADS, 0, 0..whole_chunks);
            pass.draw_indexed(0..6 * (count % CHUNK_QUADS), 0, whole_chunks..whole_chunks + 1);
        }
    }
}

impl Contender for Bare {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> spriggan::Result<FrameStats> {
        self.workload.simulate(&mut self.positions, &mut self.velocities);
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        if self.workload.moves_all() {
            let bytes: &[u8] = bytemuck::cast_slice(&self.positions);
            if let (Some(belt), Some(size)) = (&mut self.belt, wgpu::BufferSize::new(bytes.len() as u64)) {
                belt.write_buffer(&mut encoder, &self.position_buffer, 0, size).copy_from_slice(bytes);
                belt.finish_and_recall_on_submit(&encoder);
            } else {
                gpu.queue().write_buffer(&self.position_buffer, 0, bytes);
            }
        }
        if self.workload == Workload::Billboards {
            gpu.queue().write_buffer(&self.camera_buffer, 0, bytemuck::cast_slice(&cloud::matrices(self.frame)));
            self.frame += 1;
        }
        self.record_pass(&mut encoder, target.view().ok_or("the target has no area")?);
        gpu.queue().submit([encoder.finish()]);
        Ok(FrameStats::default())
    }
}

fn view_of(gpu: &Gpu, picture: &Image) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: picture.size().x, height: picture.size().y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture =
        gpu.device().create_texture_with_data(gpu.queue(), &descriptor, Default::default(), picture.as_rgba());
    texture.create_view(&Default::default())
}

fn pipeline(device: &wgpu::Device, entry_point: &str, draw: Draw) -> wgpu::RenderPipeline {
    let is_strip = draw == Draw::InstancedStrip;
    let blend = match draw {
        Draw::Creatures => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        _ => wgpu::BlendState::ALPHA_BLENDING,
    };
    let module = &device.create_shader_module(wgpu::include_wgsl!("bare.wgsl"));
    let position = wgpu::vertex_attr_array![0 => Float32x2];
    let record = wgpu::vertex_attr_array![1 => Float32x2, 2 => Float32x4, 3 => Float32, 4 => Float32x4];
    let instanced =
        [(size_of::<Vec2>(), &position[..]), (size_of_val(&RECORD), &record)].map(|(stride, attributes)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: stride as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes,
            })
        });
    let topology =
        if is_strip { wgpu::PrimitiveTopology::TriangleStrip } else { wgpu::PrimitiveTopology::TriangleList };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            buffers: if is_strip { &instanced } else { &[] },
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend: Some(blend), ..FORMAT.into() })],
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
