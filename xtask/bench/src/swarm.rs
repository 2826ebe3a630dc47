//! Animated creatures that cost the CPU nothing.

use std::time::Duration;

use spriggan::{
    FrameStats, Result, Target,
    prelude::*,
    wgpu::{self, util::DeviceExt},
};

use crate::{
    crowd,
    game::STEP,
    measure::{self, Contender},
    workload::{self, SPRITE_SIZE},
};

const THREADS: u32 = 256;
const BOUNCE: &str = "
@group(0) @binding(0) var<storage, read_write> positions: array<vec2f>;
@group(0) @binding(1) var<storage, read_write> velocities: array<vec2f>;

@compute @workgroup_size(256)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&positions) {
        let middle = vec2f(960.0, 540.0);
        let velocity = velocities[id.x];
        let position = positions[id.x] + velocity;
        positions[id.x] = position;
        if any(abs(position - middle) > middle) {
            velocities[id.x] = select(velocity, -velocity, abs(position - middle) > middle);
        }
    }
}";

pub(crate) struct Swarm {
    layer: Layer,
    renderer: SpriteRenderer,
    /// Until they are on the GPU.
    velocities: Option<Vec<Vec2>>,
    bounce: Option<(wgpu::ComputePipeline, wgpu::BindGroup)>,
    advance_ms: Vec<f64>,
}

impl Swarm {
    /// Of 26x37, and moved by a compute shader.
    pub(crate) fn bouncing(count: u32) -> Result<Self> {
        let velocities = Some(workload::sprites(count).map(|(_, velocity)| velocity).collect());
        Ok(Self { velocities, ..Self::new(count, Vec2::new(26.0, 37.0))? })
    }

    pub(crate) fn still(count: u32) -> Result<Self> {
        Self::new(count, Vec2::splat(SPRITE_SIZE))
    }

    fn new(count: u32, size: Vec2) -> Result<Self> {
        let (atlas, mut random) = (Atlas::new(), fastrand::Rng::with_seed(2));
        let art = crowd::woodland(&atlas)?;
        let clip = |name: &str, frames: u32| -> Result<(FrameId, ClipId)> {
            let frames =
                (0..frames).map(|number| art.frame(format!("{name}_{number}"))).collect::<Result<Vec<_>, _>>()?;
            Ok((frames[0], atlas.add_clip(Clip::new(frames))?))
        };
        let (clips, mut layer) = ([clip("bunny", 2)?, clip("spriggan", 4)?], crowd::layer(&atlas)?);
        layer.reserve(count as usize)?;
        for ((position, _), &(first, clip)) in workload::sprites(count).zip(clips.iter().cycle()) {
            let index = layer.add(Sprite::new(first).size(size).at(position))?;
            layer.edit(index)?.play(Play::new(clip).starting_at(Duration::from_micros(random.u64(..400_000))))?;
        }
        Ok(Self { layer, renderer: SpriteRenderer::new(), velocities: None, bounce: None, advance_ms: Vec::new() })
    }

    fn move_to(&mut self, gpu: &Gpu, velocities: &[Vec2]) -> Result {
        let (device, usage) = (gpu.device(), wgpu::BufferUsages::STORAGE);
        let buffers = [self.layer.columns().positions, velocities].map(|values| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(values),
                usage,
            })
        });
        let source = wgpu::ShaderSource::Wgsl(BOUNCE.into());
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let entries = &[0, 1]
            .map(|binding| wgpu::BindGroupEntry { binding, resource: buffers[binding as usize].as_entire_binding() });
        self.layer.set_position_buffer(gpu, &buffers[0])?;
        let layout = &pipeline.get_bind_group_layout(0);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        self.bounce = Some((pipeline, group));
        Ok(())
    }
}

impl Contender for Swarm {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        if let Some(velocities) = self.velocities.take() {
            self.move_to(gpu, &velocities)?;
        }
        self.advance_ms.push(measure::ms_of(|| self.layer.advance(STEP)));
        Ok(gpu.render(target, |frame| {
            if let Some((pipeline, group)) = &self.bounce {
                let mut pass = frame.compute_pass("bounce");
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, group, &[]);
                pass.dispatch_workgroups((self.layer.len() as u32).div_ceil(THREADS), 1, 1);
            }
            frame.draw(&mut self.renderer, &mut self.layer)
        })?)
    }

    fn phases(&self) -> Option<String> {
        Some(format!("advance {:.3}", measure::median(&self.advance_ms)))
    }
}
