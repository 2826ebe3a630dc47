use std::sync::Arc;

use bytemuck::NoUninit;
use spriggan_engine_core::{
    ColorSpace, DepthUse, DrawState, Frame, GpuError, Pipeline, ShaderSource, Uniforms, Vec2,
    glam::{DVec3, Mat4, Vec4},
    wgpu,
};
use spriggan_shaders::{COLOR, MESH, SCENE};

use super::{Mesh, MeshTexture, Vertex, geometry::GeometryBuffers};
use crate::{Bucket, Draw, DrawSlot, ItemError, Renderable, ViewInfo};

impl Mesh {
    fn is_opaque(&self) -> bool {
        self.color.a == u8::MAX && self.geometry.is_opaque && self.texture.as_ref().is_none_or(MeshTexture::is_opaque)
    }
}

impl Renderable for Mesh {
    fn bucket(&self) -> Option<Bucket> {
        let bucket = if self.is_opaque() { Bucket::Opaque } else { Bucket::Transparent };
        let is_shown = self.visible && self.node.parent().is_none_or(|parent| parent.is_shown());
        (is_shown && !self.geometry.indices.is_empty()).then_some(bucket)
    }

    fn move_nodes(&mut self) {
        self.node.set_visible(self.visible);
    }

    fn order(&self) -> i32 {
        self.order
    }

    fn prepare(&mut self, frame: &mut Frame<'_>, view: &ViewInfo, slot: &mut DrawSlot) -> Result<(), ItemError> {
        Ok(slot.get::<MeshDraw>().prepare(frame, view, self)?)
    }

    fn center(&mut self) -> Option<DVec3> {
        Some(self.node.world_transform().transform_point3(self.geometry.center.as_dvec3()))
    }

    fn is_pickable(&self) -> bool {
        true
    }
}

crate::lend_renderable!(Mesh);

/// The start of `View` in `mesh.wgsl`.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
pub(crate) struct MeshUniform {
    pub(crate) view_from_local: Mat4,
    pub(crate) color: Vec4,
    pub(crate) tiling: Vec2,
    pub(crate) lit: f32,
    pub(crate) fogged: f32,
}

/// One mesh in one view.
#[derive(Debug, Default)]
struct MeshDraw {
    uniforms: Uniforms,
    pipeline: Pipeline<MeshShader>,
    ready: Option<Arc<GeometryBuffers>>,
}

impl MeshDraw {
    fn prepare(&mut self, frame: &mut Frame<'_>, view: &ViewInfo, mesh: &Mesh) -> Result<(), GpuError> {
        self.ready = None;
        let view_from_local = Mat4::from(view.view_from_local(mesh.node.world_transform()).as_affine3a());
        if !view_from_local.is_finite() {
            return Ok(());
        }
        let (gpu, space, is_pick) = (frame.gpu(), view.pass().color_space(), view.pick_id().is_some());
        let blend = (!mesh.is_opaque() && !is_pick).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let mut state = DrawState::new(blend, if mesh.is_opaque() { DepthUse::TestAndWrite } else { DepthUse::Test });
        let is_mirrored = view_from_local.determinant() < 0.0;
        state.cull = (!mesh.two_sided).then_some(if is_mirrored { wgpu::Face::Front } else { wgpu::Face::Back });

        let white = gpu.cache_or_make(|| Ok::<_, GpuError>(White(MeshTexture::white())))?;
        let [texture, sampler] = mesh.texture.as_ref().unwrap_or(&white.0).bind(frame, space)?;
        let own = MeshUniform {
            view_from_local,
            color: space.decode(mesh.color).into(),
            tiling: mesh.tiling,
            lit: mesh.lit.into(),
            fogged: mesh.fogged.into(),
        };
        let uniforms = self.uniforms.write(frame, bytemuck::bytes_of(&own), view.scene_uniform())?;
        let bound = [uniforms.into(), texture, sampler];
        self.pipeline.prepare(gpu, view.pass(), state, MeshShader { space, is_pick }, [&bound, &[]])?;
        self.ready = Some(mesh.geometry.buffers(gpu)?);
        frame.stats_mut().draw_calls += 1;
        Ok(())
    }
}

impl Draw for MeshDraw {
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(geometry) = self.ready.as_ref().filter(|_| self.pipeline.bind(pass)) else { return };
        pass.set_vertex_buffer(0, geometry.vertices.slice(..));
        pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..geometry.index_count, 0, 0..1);
    }
}

/// What a mesh without a texture reads.
struct White(MeshTexture);

#[derive(Debug, PartialEq)]
pub(crate) struct MeshShader {
    pub(crate) space: ColorSpace,
    pub(crate) is_pick: bool,
}

impl ShaderSource for MeshShader {
    const VERTEX_BUFFERS: &'static [Option<wgpu::VertexBufferLayout<'static>>] = &[Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &Vertex::ATTRIBUTES,
    })];

    fn wgsl(&self) -> String {
        let Self { space, is_pick } = *self;
        let finish = if is_pick { "picked(color.a, 0u, position)" } else { "color" };
        let is_linear = space == ColorSpace::Linear;
        format!(
            "const LINEAR_TARGET = {is_linear};{COLOR}{SCENE}{MESH}{}\
        fn finish(color: vec4f, position: vec3f) -> Output {{ return {finish}; }}",
            if is_pick { spriggan_shaders::PICKED } else { "alias Output = vec4f;" }
        )
    }
}
