//! Where each bunny is. That follows from the time alone, so nothing is lost with a buffer that is outgrown, or with a device.

use bytemuck::NoUninit;
use fastrand::Rng;
use spriggan::{
    Result, Tier,
    prelude::*,
    wgpu::{self, BufferUsages},
};
use spriggan_example_support::Dusk;

const GRAVITY: f32 = 700.0;
/// How far past one side a bunny goes before it comes in at the other.
const MARGIN: f32 = 30.0;
const THREADS: u32 = 256;

/// A bunny's way across the meadow.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
pub(crate) struct Hop {
    top: Vec2,
    time_at_top: f32,
    speed: f32,
    fall_time: f32,
}

impl Hop {
    pub(crate) fn through(top: Vec2, time_at_top: f32, rng: &mut Rng) -> Self {
        let (ground, speed) = (Dusk::HEIGHT + 12.0 - rng.f32() * 44.0, 30.0 + rng.f32() * 150.0);
        let fall_time = (2.0 * (ground - top.y).max(8.0) / GRAVITY).sqrt();
        Self { top, time_at_top, speed: if rng.bool() { speed } else { -speed }, fall_time }
    }

    pub(crate) fn goes_left(&self) -> bool {
        self.speed < 0.0
    }

    fn position(&self, now: f32, width: f32) -> Vec2 {
        let time = now - self.time_at_top;
        let from_top = (time + self.fall_time).rem_euclid(2.0 * self.fall_time) - self.fall_time;
        let x = (self.top.x + self.speed * time + MARGIN).rem_euclid(width + 2.0 * MARGIN) - MARGIN;
        Vec2::new(x, self.top.y + GRAVITY / 2.0 * from_top * from_top)
    }
}

/// Runs `hop.wgsl`.
#[derive(Default)]
pub(crate) struct Hopper(Option<OnGpu>);

struct OnGpu {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    world: wgpu::Buffer,
    hops: wgpu::Buffer,
    capacity: usize,
    uploaded: usize,
}

impl Hopper {
    pub(crate) fn place(&mut self, frame: &mut Frame<'_>, bunnies: &mut Layer<Hop>, now: f32, width: f32) -> Result {
        let gpu = frame.gpu();
        // WebGL2 has no compute shaders.
        if gpu.capabilities().tier() == Tier::Textures {
            let ColumnsMut { mut positions, data, .. } = bunnies.columns_mut();
            positions.iter_mut().zip(data).for_each(|(position, hop)| *position = hop.position(now, width));
            return Ok(());
        }
        // On the device that follows a lost one, the layer has no buffer.
        self.0.take_if(|old| old.capacity < bunnies.len() || bunnies.position_buffer(gpu).is_none());
        let this = match &mut self.0 {
            Some(this) => this,
            none => none.insert(OnGpu::new(gpu, bunnies)?),
        };
        let newborn = &bunnies.columns().data[this.uploaded..];
        gpu.queue().write_buffer(&this.hops, (this.uploaded * size_of::<Hop>()) as u64, bytemuck::cast_slice(newborn));
        gpu.queue().write_buffer(&this.world, 0, bytemuck::bytes_of(&[now, width]));
        this.uploaded = bunnies.len();

        let mut pass = frame.compute_pass("hop");
        pass.set_pipeline(&this.pipeline);
        pass.set_bind_group(0, &this.group, &[]);
        pass.dispatch_workgroups((this.capacity as u32).div_ceil(THREADS).min(u16::MAX.into()), 1, 1);
        Ok(())
    }
}

impl OnGpu {
    fn new(gpu: &Gpu, bunnies: &mut Layer<Hop>) -> Result<Self> {
        let (device, capacity) = (gpu.device(), bunnies.len() * 3 / 2 + 1024);
        let buffer = |size: usize, usage| gpu.create_buffer("hop", size as u64, usage).map(|buffer| (*buffer).clone());
        let buffers = [
            buffer(16, BufferUsages::UNIFORM | BufferUsages::COPY_DST)?,
            buffer(capacity * size_of::<Hop>(), BufferUsages::STORAGE | BufferUsages::COPY_DST)?,
            buffer(capacity * size_of::<Vec2>(), BufferUsages::STORAGE)?,
        ];
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("hop"),
            layout: None,
            module: &device.create_shader_module(wgpu::include_wgsl!("hop.wgsl")),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let entry =
            |binding: u32| wgpu::BindGroupEntry { binding, resource: buffers[binding as usize].as_entire_binding() };
        let (layout, entries) = (&pipeline.get_bind_group_layout(0), &[0, 1, 2].map(entry));
        let group = gpu
            .checked(|device| device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }))?;
        let [world, hops, positions] = buffers;
        bunnies.set_position_buffer(gpu, &positions)?;
        Ok(Self { pipeline, group, world, hops, capacity, uploaded: 0 })
    }
}
