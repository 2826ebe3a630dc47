use std::{ops::Range, sync::Arc};

use spriggan_engine_core::{
    Alpha, DepthUse, DrawState, Frame, Gpu, GpuBuffer, GpuError, PassInfo, Pipeline, Uniforms,
    wgpu::{self, BufferUsages},
};
use spriggan_sprite_atlas::{Filter, Wrap};
use spriggan_sprite_store::Blend;

use crate::{DrawError, DrawSpec, Indirect, QuadShader, QuadSource, blend::Blending, compose::QUADS_PER_CHUNK};

/// One draw call of one source in one view. It owns the view's uniforms, so any number of them can be prepared for the
/// same source before one is rendered.
#[derive(Debug, Default)]
pub struct QuadDraw {
    uniforms: Uniforms,
    pipeline: Pipeline<QuadShader>,
    #[cfg(feature = "lights")]
    lit: crate::lighting::LitDraw,
    /// Only if the last `prepare` succeeded.
    prepared: Option<(Arc<Indices>, u32, Option<Indirect>)>,
}

impl QuadDraw {
    /// How many quads are drawn as one instance; see [`render_part`](Self::render_part).
    pub const CHUNK: u32 = QUADS_PER_CHUNK;

    /// Gets ready to draw `source` in a pass like `pass`.
    ///
    /// # Errors
    ///
    /// The draw needs depth and the pass has none, a hook does not compile, or the device is lost or out of memory.
    pub fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        source: &QuadSource,
        spec: &DrawSpec<'_>,
    ) -> Result<(), DrawError> {
        self.prepared = None;
        if spec.depth != DepthUse::Ignore && pass.depth.is_none() {
            return Err(DrawError::NoDepth);
        }
        if source.count == 0 {
            return Ok(());
        }

        let (gpu, blend, atlas) = (frame.gpu(), spec.blend.unwrap_or(source.blend), &source.atlas);
        let blending = Blending::of(blend);
        // As `SWITCHES` names them.
        let switches = [
            blending.source == Alpha::Premultiplied,
            matches!(blend, Blend::Multiply),
            atlas.sampling.clamp_to_frame,
            atlas.sampling.wrap == Wrap::Repeat,
            atlas.sampling.filter == Filter::Nearest,
            atlas.keeps_coverage && !spec.alpha_to_coverage,
            source.order.is_some(),
            spec.front_to_back,
        ];
        let switches = switches.into_iter().rfold(0, |higher, bit| higher << 1 | u32::from(bit));
        let shader =
            QuadShader { switches, atlas: atlas.wgsl, texture_kinds: source.texture_kinds, ..source.shader(spec) };
        let mut state = DrawState::new(blending.state, spec.depth);
        state.alpha_to_coverage = spec.alpha_to_coverage;

        let bindings = source.bindings(frame, pass, spec, &mut self.uniforms)?;
        #[cfg(feature = "soft")]
        let bindings: arrayvec::ArrayVec<_, 9> =
            bindings.into_iter().chain(source.depth.clone().map(spriggan_engine_core::Bound::Texture)).collect();
        let textures = &source.textures;
        #[cfg(feature = "lights")]
        let lit = self.lit.bind(frame, source.lit.as_ref())?;
        #[cfg(feature = "lights")]
        let (shader, textures) = match source.lit.as_ref().zip(lit.as_ref()) {
            Some((light, bound)) => (shader.with_hooks(&light.hooks), bound),
            None => (shader, textures),
        };
        self.pipeline.prepare(gpu, pass, state, shader, [&bindings, textures])?;
        self.prepared = Some((gpu.cache_or_make(|| Indices::new(gpu))?, source.count, source.indirect.clone()));
        frame.stats_mut().draw_calls += 1;
        Ok(())
    }

    /// Lets go of the source that it last drew. It then renders nothing until it is prepared again.
    pub fn release(&mut self) {
        self.prepared = None;
        self.pipeline.release();
        #[cfg(feature = "lights")]
        self.lit.release();
    }

    /// Draws what was last prepared. It sets the pipeline, the index buffer and bind groups 0 and 1, and nothing else.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_part(pass, 0..u32::MAX);
    }

    /// Draws some of the quads, in one call. A part that is longer than [`CHUNK`](Self::CHUNK) runs on to the next
    /// multiple of that length, so any sprites there must be hidden. A source with an indirect count is drawn whole.
    pub fn render_part(&self, pass: &mut wgpu::RenderPass<'_>, quads: Range<u32>) {
        let Some((indices, total, indirect)) = &self.prepared else { return };
        let count = quads.end.min(*total).saturating_sub(quads.start);
        if count == 0 || !self.pipeline.bind(pass) {
            return;
        }
        pass.set_index_buffer(indices.0.slice(..), wgpu::IndexFormat::Uint16);
        if let Some(Indirect(arguments)) = indirect {
            return pass.draw_indexed_indirect(arguments, 0);
        }
        // Not by a base vertex, which OpenGL ES 3.1 lacks.
        let (chunk, first) = (quads.start / Self::CHUNK, quads.start % Self::CHUNK);
        let indices = 6 * first..6 * (first + count.min(Self::CHUNK));
        pass.draw_indexed(indices, 0, chunk..chunk + count.div_ceil(Self::CHUNK));
    }
}

/// Six indices over four vertices, for two chunks of quads, so that a chunk can start at any quad of the first.
#[derive(Debug)]
struct Indices(GpuBuffer);

impl Indices {
    fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let corners: Vec<u16> =
            (0..2 * QUADS_PER_CHUNK as u16 * 6).map(|i| i / 6 * 4 + [0, 1, 2, 2, 1, 3][i as usize % 6]).collect();
        let indices =
            gpu.create_buffer("quad indices", corners.len() as u64 * 2, BufferUsages::INDEX | BufferUsages::COPY_DST)?;
        gpu.queue().write_buffer(&indices, 0, bytemuck::cast_slice(&corners));
        Ok(Self(indices))
    }
}
