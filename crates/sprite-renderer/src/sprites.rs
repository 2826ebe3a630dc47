use spriggan_engine_core::{DepthUse, Draw, DrawSlot, Frame, GpuError, Lend, wgpu};
use spriggan_sprite_2d::{DepthBuffer, LayerSlots, ZRange};
use spriggan_sprite_pipeline::{DrawError, QuadDraw, QuadSource};
use spriggan_sprite_store::{Blend, DrawOrder};

use crate::{Drawable, LayerView, ViewOrder};

/// Above 254 in 255, and below the 1 that filtering may just miss.
const OPAQUE: f32 = 0.999;

/// The usual drawable: a quad for each sprite.
pub(crate) struct Sprites;

/// One layer's quads in one view.
#[derive(Default)]
pub(crate) struct SpriteDraw {
    order: ViewOrder,
    /// Only a hybrid layer uses this.
    opaque: QuadDraw,
    main: QuadDraw,
}

/// How many depths a layer needs.
pub(crate) fn depth_steps(layer: &LayerSlots) -> usize {
    match layer.family.depth_buffer.filter(|_| layer.is_drawn()) {
        None => 0,
        // With the other blend modes, even an opaque fragment lets what is behind it count.
        Some(DepthBuffer::Hybrid) if !matches!(layer.blend, Blend::Alpha | Blend::Premultiplied | Blend::Opaque) => 0,
        #[cfg(feature = "pieces")]
        Some(DepthBuffer::Hybrid) if let Some(records) = layer.pieced() => layer.len() + records.piece_count(),
        Some(DepthBuffer::Hybrid) => DrawOrder::most_entries(layer.len()),
        Some(_) => ZRange::STEPS as usize,
    }
}

#[inline]
pub(crate) fn needs_depth(layers: &dyn Lend<LayerSlots>) -> bool {
    let mut needs_depth = false;
    layers.lend(&mut |layer| needs_depth |= depth_steps(layer) > 0);
    needs_depth
}

impl Drawable for Sprites {
    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        slot: &mut DrawSlot,
    ) -> Result<(), DrawError> {
        let (draw, pass, spec) = (slot.get::<SpriteDraw>(), view.pass, view.flat.spec());
        if layer.is_empty() {
            draw.release();
            return Ok(());
        }
        let depth_buffer = layer.family.depth_buffer.filter(|_| depth_steps(layer) > 0);
        // Steps would merge, and an opaque draw from front to back would then show the sprites behind.
        if depth_buffer.is_some() && pass.depth.is_some_and(|depth| depth.format == wgpu::TextureFormat::Depth16Unorm) {
            return Err(GpuError::UnsuitableTexture("has 16 bits of depth, and ordering by z needs 24").into());
        }
        let (opaque, main) = match depth_buffer {
            Some(DepthBuffer::Cutout(cutoff)) => (None, spec.depth(DepthUse::TestAndWrite).cutout(cutoff)),
            Some(DepthBuffer::Hybrid) => (
                Some(spec.clone().depth(DepthUse::TestAndWrite).kept_alpha(OPAQUE..f32::MAX).front_to_back(true)),
                spec.depth(DepthUse::Test).kept_alpha(f32::MIN..OPAQUE),
            ),
            _ => (None, spec),
        };

        let mut source = QuadSource::of(frame, pass, layer, &main, None)?;
        draw.order.apply(frame, (pass, view.scissor), &view.flat, layer, &mut source)?;
        #[cfg(feature = "lights")]
        crate::light_source::LitBy::shine(frame, view, layer, &mut source)?;
        match opaque {
            Some(opaque) => draw.opaque.prepare(frame, pass, &source, &opaque)?,
            None => draw.opaque.release(),
        }
        draw.main.prepare(frame, pass, &source, &main)
    }
}

impl SpriteDraw {
    /// Lets go of the layer. It keeps its uniforms, since another layer is likely to come.
    pub(crate) fn release(&mut self) {
        self.order = ViewOrder::default();
        self.opaque.release();
        self.main.release();
    }
}

impl Draw for SpriteDraw {
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.opaque.render(pass);
        self.main.render(pass);
    }
}
