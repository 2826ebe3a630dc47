use spriggan_engine_core::{
    AsTarget, Bindings, Bound, Color, Compiled, DepthInfo, DepthUse, DrawState, Frame, Gpu, GpuError, GpuId,
    GpuTexture, PassInfo, PipelineParts, RenderTexture, wgpu,
};

use crate::scene_view::DEPTH_FORMAT;

/// A multisampled pass on behalf of one that is not. Resolving replaces every pixel, so it goes straight to the target
/// only when that is being cleared, and otherwise to a picture that is laid over it.
#[derive(Debug)]
pub(crate) struct Multisampling {
    made_for: (GpuId, PassInfo, u32),
    color: (GpuTexture, wgpu::TextureView),
    depth: (GpuTexture, wgpu::TextureView),
    overlay: Option<Overlay>,
    needs_overlay: bool,
}

#[derive(Debug)]
struct Overlay {
    picture: RenderTexture,
    pipeline: Compiled<wgpu::RenderPipeline>,
    bindings: Bindings,
}

impl Multisampling {
    /// Keeps what is `held` if it suits.
    pub(crate) fn suit<'a>(
        held: &'a mut Option<Self>,
        gpu: &Gpu,
        outer: &PassInfo,
        samples: u32,
    ) -> Result<&'a mut Self, GpuError> {
        let made_for = (gpu.id(), *outer, samples);
        let attachment = |format| {
            let texture = gpu.create_texture(&wgpu::TextureDescriptor {
                label: Some("multisampled"),
                size: wgpu::Extent3d { width: outer.size.x, height: outer.size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: samples,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            })?;
            gpu.checked(|_| texture.create_view(&Default::default())).map(|view| (texture, view))
        };
        let this = match held.take().filter(|held| held.made_for == made_for) {
            Some(held) => Self { needs_overlay: false, ..held },
            None => {
                let (color, depth) = (attachment(outer.format)?, attachment(DEPTH_FORMAT)?);
                Self { made_for, color, depth, overlay: None, needs_overlay: false }
            }
        };
        Ok(held.insert(this))
    }

    pub(crate) fn inner_pass(&self) -> PassInfo {
        let (_, outer, samples) = self.made_for;
        let pass = PassInfo::new(outer.size, outer.format).in_color_space(outer.color_space());
        pass.samples(samples).depth(DepthInfo::reversed(DEPTH_FORMAT))
    }

    pub(crate) fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        background: Option<Color>,
        render: &dyn Fn(&mut wgpu::RenderPass<'_>),
    ) -> Result<(), GpuError> {
        let (gpu, outer) = (frame.gpu(), self.made_for.1);
        let (clear, resolved) = match background.zip(frame.untouched_target()) {
            Some((background, target)) => (background, target.clone()),
            None => {
                let overlay = match &mut self.overlay {
                    Some(overlay) => overlay,
                    none => none.insert(Overlay::new(gpu, &outer)?),
                };
                overlay.pipeline.check()?;
                self.needs_overlay = true;
                frame.stats_mut().draw_calls += 1;
                (Color::TRANSPARENT, overlay.picture.as_target(gpu)?)
            }
        };
        let ops = wgpu::Operations { load: outer.color_space().clear_to(clear), store: wgpu::StoreOp::Discard };
        let (view, resolve_target) = (&self.color.1, resolved.view());
        let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops };
        render(&mut frame.render_pass(color, Some(&self.depth.1)));
        Ok(())
    }

    pub(crate) fn lay_over(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(overlay) = self.overlay.as_ref().filter(|_| self.needs_overlay) {
            pass.set_pipeline(&overlay.pipeline);
            pass.set_bind_group(0, overlay.bindings.group(), &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

impl Overlay {
    fn new(gpu: &Gpu, pass: &PassInfo) -> Result<Self, GpuError> {
        let pipeline = gpu.compile(|device| {
            let source = wgpu::ShaderSource::Wgsl(spriggan_shaders::OVERLAY.into());
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("overlay"), source });
            let over = DrawState::new(Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), DepthUse::Ignore);
            pass.create_pipeline(device, &PipelineParts::new("overlay", &module, over))
        })?;
        let (picture, mut bindings) = (RenderTexture::with_format(pass.size, pass.format), Bindings::default());
        let view = picture.as_target(gpu)?.view().cloned().map(Bound::Texture);
        bindings.update(gpu, &pipeline.get_bind_group_layout(0), view.as_slice())?;
        Ok(Self { picture, pipeline, bindings })
    }
}
