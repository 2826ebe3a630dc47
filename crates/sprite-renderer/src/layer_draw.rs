use spriggan_engine_core::{DepthUse, Frame, GpuError, PassInfo, wgpu};
use spriggan_sprite_2d::{DepthBuffer, LayerSlots, Screen, ZRange};
use spriggan_sprite_pipeline::{DrawError, QuadDraw, ViewOrder};
use spriggan_sprite_store::{Blend, DrawOrder};

use crate::{FlatView, flat_view::DEPTH_STEPS};

/// Above 254 in 255, and below the 1 that filtering may just miss.
const OPAQUE: f32 = 0.999;

/// One layer in one view.
#[derive(Debug, Default)]
pub(crate) struct LayerDraw {
    /// How many depths it needs, and the first that it was given. Later layers get nearer ones, so that a layer's
    /// order outranks any z.
    pub(crate) steps: usize,
    pub(crate) first_step: usize,
    order: ViewOrder,
    /// Only a hybrid layer uses this.
    opaque: QuadDraw,
    main: QuadDraw,
}

pub(crate) fn depth_steps(layer: &LayerSlots) -> usize {
    match layer.family.depth_buffer.filter(|_| layer.is_drawn()) {
        None => 0,
        // With the other blend modes, even an opaque fragment lets what is behind it count.
        Some(DepthBuffer::Hybrid) if !matches!(layer.blend, Blend::Alpha | Blend::Premultiplied | Blend::Opaque) => 0,
        Some(DepthBuffer::Hybrid) => DrawOrder::most_entries(layer.len()),
        Some(_) => ZRange::STEPS as usize,
    }
}

impl LayerDraw {
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        screen: &Screen,
        layer: &mut LayerSlots,
    ) -> Result<(), DrawError> {
        if matches!(layer.family.depth_buffer, Some(DepthBuffer::Hosted(_))) {
            return Err(DrawError::DepthHosted);
        }
        let Some(view) = FlatView::new(&layer.family, screen, pass).filter(|_| layer.is_drawn()) else {
            self.release();
            return Ok(());
        };
        // Steps would merge, and an opaque draw from front to back would then show the sprites behind.
        if self.steps > 0 && pass.depth.is_some_and(|depth| depth.format == wgpu::TextureFormat::Depth16Unorm) {
            return Err(GpuError::UnsuitableTexture("has 16 bits of depth, and ordering by z needs 24").into());
        }
        let view = view.depth_steps(self.first_step, DEPTH_STEPS);
        layer.family.camera_has_z_range = screen.camera.z_range.is_some();
        let spec = view.ordered_spec(frame, pass, screen.scissor(), layer, &mut self.order)?;

        let (opaque, main) = match layer.family.depth_buffer {
            Some(DepthBuffer::Cutout(cutoff)) => (None, spec.depth(DepthUse::TestAndWrite).cutout(cutoff)),
            Some(DepthBuffer::Hybrid) if self.steps > 0 => (
                Some(spec.clone().depth(DepthUse::TestAndWrite).kept_alpha(OPAQUE..f32::MAX).front_to_back(true)),
                spec.depth(DepthUse::Test).kept_alpha(f32::MIN..OPAQUE),
            ),
            _ => (None, spec),
        };
        match opaque {
            Some(opaque) => self.opaque.prepare(frame, pass, layer, &opaque)?,
            None => self.opaque.release(),
        }
        self.main.prepare(frame, pass, layer, &main)
    }

    pub(crate) fn release(&mut self) {
        self.order = ViewOrder::default();
        self.opaque.release();
        self.main.release();
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.opaque.render(pass);
        self.main.render(pass);
    }
}
