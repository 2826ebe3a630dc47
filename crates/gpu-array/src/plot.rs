//! Scattered changes to an array that is a texture. With no compute shaders, each texel is drawn in place as a point.

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{Compiled, Frame, Gpu, GpuBuffer, GpuError, UVec2, Vec2, wgpu};

use crate::{
    Changes, GpuColumn,
    texels::{self, TEXEL},
};

/// What `plot.wgsl` takes for each vertex.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Point {
    clip: Vec2,
    words: [u8; TEXEL],
}

#[derive(Debug, Default)]
pub(crate) struct Plot {
    points: Vec<Point>,
    vertices: Option<GpuBuffer>,
}

impl Plot {
    /// Sends the changes of a column that starts `offset` bytes into `target`.
    pub(crate) fn send(
        &mut self,
        frame: &mut Frame<'_>,
        (target, offset): (&wgpu::TextureView, u64),
        column: &GpuColumn<'_>,
        changes: Changes<'_>,
    ) -> Result<(), GpuError> {
        let size = UVec2::new(target.texture().width(), target.texture().height());
        let (first, mut unsent) = ((offset / TEXEL as u64) as usize, 0);
        self.points.clear();
        for run in changes {
            let part = texels::widened(run.start * column.stride..run.end * column.stride, column.bytes.len());
            let start = part.start.max(unsent);
            for (texel, bytes) in (first + start / TEXEL..).zip(column.bytes[start..part.end].chunks(TEXEL)) {
                let mut point = Point { clip: clip_of(texel as u32, size), words: [0; TEXEL] };
                point.words[..bytes.len()].copy_from_slice(bytes);
                self.points.push(point);
            }
            unsent = part.end;
        }

        let (gpu, bytes) = (frame.gpu(), bytemuck::cast_slice(&self.points));
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        let vertices: &wgpu::Buffer = match &mut self.vertices {
            Some(vertices) if vertices.size() >= bytes.len() as u64 => vertices,
            outgrown => outgrown.insert(gpu.create_buffer("points", bytes.len().next_power_of_two() as u64, usage)?),
        };
        frame.upload(vertices, 0, bytes)?;
        let pipeline = gpu.cache_or_make(|| PlotPipeline::new(gpu))?;
        pipeline.0.check()?;
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let mut pass = frame.render_pass(color, None);
        pass.set_pipeline(&pipeline.0);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..self.points.len() as u32, 0..1);
        Ok(())
    }
}

/// The middle of a texel, in clip space.
fn clip_of(texel: u32, size: UVec2) -> Vec2 {
    (UVec2::new(texel % size.x, texel / size.x).as_vec2() + 0.5) / size.as_vec2() * Vec2::new(2.0, -2.0)
        + Vec2::new(-1.0, 1.0)
}

struct PlotPipeline(Compiled<wgpu::RenderPipeline>);

impl PlotPipeline {
    fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let made = gpu.compile(|device| {
            let source = wgpu::ShaderSource::Wgsl(spriggan_shaders::PLOT.into());
            let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("plot"), source });
            let points = wgpu::VertexBufferLayout {
                array_stride: size_of::<Point>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x4],
            };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("plot"),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(points)],
                },
                primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::PointList, ..Default::default() },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(texels::FORMAT.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        });
        made.map(Self)
    }
}
