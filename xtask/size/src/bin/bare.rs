//! The picture with wgpu alone, drawn and read back as briefly as wgpu allows. The others are weighed against it.

use spriggan_size::{FRAME_SIDE, PAGE_SIZE, PICTURE_SIDE, Placement, Result, SPRITES, page, print};
use wgpu::{
    BufferUsages, TextureUsages,
    util::{BufferInitDescriptor, DeviceExt},
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const ROW_BYTES: u32 = PICTURE_SIDE * 4;
const _: () = assert!(ROW_BYTES.is_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));

fn main() -> Result {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&options))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    let target =
        device.create_texture(&texture([PICTURE_SIDE; 2], TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC));
    let mut encoder = device.create_command_encoder(&Default::default());
    draw(&device, &queue, &mut encoder, &target);

    let readback = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(ROW_BYTES * PICTURE_SIDE),
        usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(ROW_BYTES), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &readback, layout };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    queue.submit([encoder.finish()]);
    readback.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    print(&readback.get_mapped_range(..)?)
}

fn draw(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
    let pipeline = pipeline(device);
    let descriptor = texture(PAGE_SIZE, TextureUsages::TEXTURE_BINDING);
    let page = device.create_texture_with_data(queue, &descriptor, Default::default(), &page());
    let (view, sampler) = (page.create_view(&Default::default()), device.create_sampler(&Default::default()));
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ],
    });
    let instances = device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: SPRITES.map(instance).as_flattened().as_flattened(),
        usage: BufferUsages::VERTEX,
    });

    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.set_vertex_buffer(0, instances.slice(..));
    pass.draw(0..4, 0..SPRITES.len() as u32);
}

/// The inputs of `place` in the shader: lengths are fractions of the picture, and of the page.
fn instance(Placement { position, scale, rotation, frame, tint }: Placement) -> [[u8; 4]; 7] {
    let [x, y, side] = [position[0], position[1], scale * FRAME_SIDE as f32].map(|pixels| pixels / PICTURE_SIDE as f32);
    let width = FRAME_SIDE as f32 / PAGE_SIZE[0] as f32;
    let [x, y, side, rotation, left, width] = [x, y, side, rotation, frame as f32 * width, width].map(f32::to_ne_bytes);
    [x, y, side, rotation, left, width, tint]
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("../bare.wgsl"));
    let attributes =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32, 2 => Float32, 3 => Float32x2, 4 => Unorm8x4];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: 28,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &attributes,
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..FORMAT.into() })],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn texture([width, height]: [u32; 2], usage: TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    }
}
