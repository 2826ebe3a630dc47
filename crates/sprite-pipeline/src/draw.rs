use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{
    Alpha, Bindings, Bound, ColorSpace, DepthUse, DrawState, Frame, GpuId, PassInfo, Uniforms, Vec2, wgpu,
};
use spriggan_sprite_atlas::{Filter, Sampling, Wrap};
use spriggan_sprite_store::{Blend, Family, ShaderHook, Slots};

use crate::{
    DrawError, DrawSpec,
    atlas::{self, AtlasBinding, TexelAlpha, Texels},
    blend::Blending,
    compose::{ShaderKey, Switch},
    pipelines::{self, Pipeline, PipelineKey, QUADS_PER_CHUNK},
    store::{self, MAX_COLUMNS, StoreBinding},
};

const MAX_HOOK_TEXTURES: usize = Bindings::MAX / 2;

/// `Batch` in `quad.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Batch {
    pub(crate) fade: [f32; 4],
    pub(crate) pivot: Vec2,
    pub(crate) texel_size: Vec2,
    pub(crate) count: u32,
    pub(crate) overrides_pivot: u32,
    pub(crate) kept_alpha: [f32; 2],
    pub(crate) column_starts: [u32; MAX_COLUMNS],
}

impl Batch {
    pub(crate) fn new(
        fade: [f32; 4],
        count: u32,
        pivot: Option<Vec2>,
        spec: &DrawSpec<'_>,
        store: &StoreBinding,
        atlas: &AtlasBinding,
    ) -> Self {
        // A culled draw's count is overwritten on the GPU. This keeps its uniforms from passing for an unculled draw's.
        #[cfg(feature = "cull")]
        let count = if spec.tally.is_some() { 0 } else { count };
        Self {
            fade,
            pivot: pivot.unwrap_or_default(),
            texel_size: atlas.texel_size,
            count,
            overrides_pivot: pivot.is_some().into(),
            kept_alpha: [spec.kept_alpha.start, spec.kept_alpha.end],
            column_starts: store.column_starts,
        }
    }
}

/// One draw call of one store in one view. It owns the view's uniforms, so any number of them can be prepared for the
/// same store before one is rendered.
#[derive(Debug, Default)]
pub struct QuadDraw {
    gpu: Option<GpuId>,
    uniforms: Uniforms,
    pipeline: Option<Arc<Pipeline>>,
    bindings: [Bindings; 2],
    hook_textures: Vec<Bound>,
    /// Zero unless the last `prepare` succeeded.
    count: u32,
    #[cfg(feature = "cull")]
    tally: Option<wgpu::Buffer>,
}

impl QuadDraw {
    /// How many quads are drawn as one instance; see [`render_part`](Self::render_part).
    pub const CHUNK: u32 = QUADS_PER_CHUNK;

    /// Uploads what has changed in `slots` and in its atlas, and gets ready to draw them in a pass like `pass`.
    pub fn prepare<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        slots: &mut Slots<F>,
        spec: &DrawSpec<'_>,
    ) -> Result<(), DrawError> {
        let gpu = frame.gpu();
        self.count = 0;
        if self.gpu != Some(gpu.id()) {
            *self = Self { gpu: Some(gpu.id()), ..Self::default() };
        }
        if spec.depth != DepthUse::Ignore && pass.depth.is_none() {
            return Err(DrawError::NoDepth);
        }
        let count = spec.order.map_or(slots.len() as u32, |order| order.count);
        if count == 0 {
            return Ok(());
        }

        let blend = spec.blend.unwrap_or(slots.blend);
        let blending = Blending::of(blend);
        let sampling = spec.sampling.unwrap_or_else(|| slots.sampling());
        let texels = texels(pass, slots, sampling, spec);
        let atlas = atlas::bind(frame, slots.atlas(), texels)?;
        let store = store::bind(frame, slots)?;

        let mut shader = shader_key(pass, spec, &store, &atlas, sampling);
        shader.set(Switch::PREMULTIPLIED_OUTPUT, blending.source == Alpha::Premultiplied);
        shader.set(Switch::MULTIPLIES, matches!(blend, Blend::Multiply));
        shader.set(Switch::KEEPS_COVERAGE, atlas.has_mipmaps && texels.mip_fix.is_some() && !spec.alpha_to_coverage);
        bind_hook_textures(frame, slots.hooks(), &mut shader, &mut self.hook_textures)?;
        let mut state = DrawState::new(blending.state, spec.depth);
        state.alpha_to_coverage = spec.alpha_to_coverage;
        let key = PipelineKey { shader, pass: pass.without_size(), state };
        let pipeline = match self.pipeline.take() {
            Some(pipeline) if pipeline.key == key => pipeline,
            _ => pipelines::pipeline(gpu, key)?,
        };
        pipeline.pipeline.check()?;

        let batch = Batch::new(blending.fade(slots.opacity), count, slots.pivot, spec, &store, &atlas);
        let uniforms = self.uniforms.write(frame, bytemuck::bytes_of(&batch), spec.view)?;
        #[cfg(feature = "cull")]
        {
            self.tally.clone_from(&spec.tally);
            self.tally.iter().for_each(|tally| crate::cull::copy_count(frame, tally, uniforms));
        }

        let common = &pipeline.common;
        let main = [
            uniforms.into(),
            Bound::Buffer(store.positions),
            Bound::Buffer(store.looks),
            store.extras.as_ref().unwrap_or(&common.unused).into(),
            spec.order.map_or(&*common.unused, |order| &order.buffer).into(),
            Bound::Buffer(atlas.frames),
            Bound::Texture(atlas.view),
            // Frames repeat in the shader, since they share their page.
            Bound::Sampler(common.sampler(sampling.filter, Wrap::Clamp).clone()),
        ];
        self.bindings[0].update(gpu, &pipeline.layouts[0], &main)?;
        if self.hook_textures.is_empty() {
            self.bindings[1].release();
        } else {
            self.bindings[1].update(gpu, &pipeline.layouts[1], &self.hook_textures)?;
        }

        (self.pipeline, self.count) = (Some(pipeline), count);
        frame.stats_mut().draw_calls += 1;
        Ok(())
    }

    /// Lets go of the store and the atlas that it last drew. It then renders nothing until it is prepared again.
    pub fn release(&mut self) {
        self.count = 0;
        self.bindings.iter_mut().for_each(Bindings::release);
        self.hook_textures.clear();
    }

    /// Draws what was last prepared. It sets the pipeline, the index buffer and bind groups 0 and 1, and nothing else.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_part(pass, 0..self.count);
    }

    /// Draws some of the quads, in one call. A part that is longer than [`CHUNK`](Self::CHUNK) runs on to the next
    /// multiple of that length, so any sprites there must be hidden. A culled order is drawn whole.
    pub fn render_part(&self, pass: &mut wgpu::RenderPass<'_>, quads: Range<u32>) {
        let count = quads.end.min(self.count).saturating_sub(quads.start);
        let Some(pipeline) = self.pipeline.as_ref().filter(|_| count > 0) else { return };
        pass.set_pipeline(&pipeline.pipeline);
        for (index, group) in (0..).zip(self.bindings.iter().filter_map(Bindings::group)) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.set_index_buffer(pipeline.common.indices.slice(..), wgpu::IndexFormat::Uint16);
        #[cfg(feature = "cull")]
        if let Some(tally) = &self.tally {
            return pass.draw_indexed_indirect(tally, 0);
        }
        // Not by a base vertex, which OpenGL ES 3.1 lacks.
        let (chunk, first) = (quads.start / Self::CHUNK, quads.start % Self::CHUNK);
        let indices = 6 * first..6 * (first + count.min(Self::CHUNK));
        pass.draw_indexed(indices, 0, chunk..chunk + count.div_ceil(Self::CHUNK));
    }
}

/// How the atlas has to be stored for this draw.
pub(crate) fn texels<F: Family>(pass: &PassInfo, slots: &Slots<F>, sampling: Sampling, spec: &DrawSpec<'_>) -> Texels {
    let alpha = match (slots.blend, Blending::of(slots.blend).source) {
        (Blend::Premultiplied, _) => TexelAlpha::AlreadyPremultiplied,
        (_, Alpha::Premultiplied) if sampling.premultiplied_filtering => TexelAlpha::Premultiply,
        _ => TexelAlpha::Straight,
    };
    // Changing the alpha of colours that were saved premultiplied would change their brightness.
    let mip_fix =
        spec.mip_fix.or(slots.mip_fix).filter(|_| sampling.mipmaps && alpha != TexelAlpha::AlreadyPremultiplied);
    Texels { space: pass.color_space(), alpha, mipmaps: sampling.mipmaps, mip_fix }
}

fn shader_key(
    pass: &PassInfo,
    spec: &DrawSpec<'_>,
    store: &StoreBinding,
    atlas: &AtlasBinding,
    sampling: Sampling,
) -> ShaderKey {
    let extensions = Arc::clone(&store.extensions);
    let mut key = ShaderKey { switches: 0, texture_kinds: 0, context: spec.wgsl, extensions };
    key.set(Switch::LINEAR_TARGET, pass.color_space() == ColorSpace::Linear);
    key.set(Switch::LINEAR_TEXELS, atlas.space == ColorSpace::Linear);
    key.set(Switch::PREMULTIPLIED_TEXELS, atlas.is_premultiplied);
    key.set(Switch::CLAMP_TO_FRAME, sampling.clamp_to_frame);
    key.set(Switch::MIPMAPS, atlas.has_mipmaps);
    key.set(Switch::REPEAT, sampling.wrap == Wrap::Repeat);
    key.set(Switch::NEAREST_FILTER, sampling.filter == Filter::Nearest);
    key.set(Switch::PAGE_ARRAY, atlas.is_array);
    key.set(Switch::ORDERED, spec.order.is_some());
    key.set(Switch::FRONT_TO_BACK, spec.front_to_back);
    key
}

/// They may hold data and not colour, so they are uploaded byte for byte.
fn bind_hook_textures(
    frame: &mut Frame<'_>,
    hooks: &[ShaderHook],
    key: &mut ShaderKey,
    bound: &mut Vec<Bound>,
) -> Result<(), DrawError> {
    DrawError::check_count("shader textures", key.extensions.texture_count, MAX_HOOK_TEXTURES)?;
    bound.clear();
    for (name, atlas) in hooks.iter().flat_map(|hook| &hook.textures) {
        let contents = atlas.contents();
        if contents.pages().len() != 1 {
            return Err(DrawError::ShaderTexture(name.clone()));
        }
        let as_given = Texels { space: ColorSpace::Gamma, alpha: TexelAlpha::Straight, mipmaps: false, mip_fix: None };
        let texture = atlas::bind(frame, atlas, as_given)?;
        let kind = u32::from(texture.space == ColorSpace::Linear) | u32::from(texture.is_premultiplied) << 1;
        key.texture_kinds |= kind << bound.len();
        let Sampling { filter, wrap, .. } = contents.sampling();
        bound.push(Bound::Texture(texture.view));
        bound.push(Bound::Sampler(pipelines::common(frame.gpu())?.sampler(filter, wrap).clone()));
    }
    Ok(())
}
