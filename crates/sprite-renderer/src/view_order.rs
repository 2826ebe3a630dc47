use spriggan_engine_core::{Frame, PassInfo, PixelRect};
use spriggan_sprite_2d::LayerSlots;
use spriggan_sprite_pipeline::{DrawError, QuadSource};

use crate::FlatView;

/// Which sprites of one layer one view draws, and in what order.
#[derive(Debug, Default)]
pub struct ViewOrder {
    #[cfg(feature = "cull")]
    culler: spriggan_sprite_cull::Culler,
    #[cfg(all(feature = "cull", feature = "cpu-cull"))]
    cpu_culler: spriggan_sprite_cull::CpuCuller,
    #[cfg(feature = "pieces")]
    pieces: spriggan_sprite_cull::PieceOrder,
}

impl ViewOrder {
    /// Gives `source` the layer's order, less whatever is culled. `scissor` is the part of the pass that is drawn to.
    #[cfg_attr(not(feature = "cull"), expect(unused_variables, reason = "only culling asks what is in view"))]
    pub fn apply(
        &mut self,
        frame: &mut Frame<'_>,
        (pass, scissor): (&PassInfo, Option<PixelRect>),
        view: &FlatView,
        layer: &mut LayerSlots,
        source: &mut QuadSource,
    ) -> Result<(), DrawError> {
        #[cfg(not(feature = "pieces"))]
        if layer.has_pieces() {
            return Err(DrawError::MissingFeature("pieces"));
        }
        #[cfg(feature = "pieces")]
        if self.pieces.is_wanted(layer) {
            let window = (view.window(pass, scissor), |position: spriggan_engine_core::Vec2| position.extend(0.0));
            let shows = |layer: &LayerSlots, slot| scale_in_view(layer, view, pass, scissor)(slot).is_some();
            return self.pieces.apply(frame, window, (layer, &mut ()), shows, source);
        }
        #[cfg(feature = "cull")]
        if self.culler.is_wanted(
            (frame.gpu(), pass),
            (layer, ranking(layer)),
            scale_in_view(layer, view, pass, scissor),
        ) {
            let keys = layer.prepare_keys(frame, &source.positions)?;
            if keys.is_none() {
                source.set_order(layer.prepare_order(frame, &source.positions)?);
            }
            self.culler.cull(frame, (pass, scissor), (source, layer.atlas()), keys, &view.spec())?;
            return Ok(());
        }
        #[cfg(all(feature = "cull", feature = "cpu-cull"))]
        if self.cpu_culler.is_wanted(frame.gpu(), layer, scale_in_view(layer, view, pass, scissor)) {
            let window = view.window(pass, scissor);
            if self.cpu_culler.cull(
                frame,
                (window, |position: spriggan_engine_core::Vec2| position.extend(0.0)),
                (layer, &mut ()),
                source,
            )? {
                return Ok(());
            }
        }
        source.set_order(layer.prepare_order(frame, &source.positions)?);
        Ok(())
    }
}

/// In the other depth buffers, a sprite that is drawn later may still be behind.
#[cfg(feature = "cull")]
fn ranking(layer: &LayerSlots) -> Option<spriggan_sprite_cull::Ranking> {
    matches!(layer.family.depth_buffer, None | Some(spriggan_sprite_2d::DepthBuffer::Hybrid))
        .then_some(spriggan_sprite_cull::Ranking::Order)
}

/// Guesses how many pixels a unit of a slot's size takes, if its containers put its position in view. It leaves out the effects.
#[cfg(feature = "cull")]
fn scale_in_view(
    layer: &LayerSlots,
    view: &FlatView,
    pass: &PassInfo,
    scissor: Option<PixelRect>,
) -> impl Fn(usize) -> Option<f32> {
    use spriggan_engine_core::Vec2;
    use spriggan_sprite_2d::Rect;
    use spriggan_sprite_store::ParentLink;

    let size = pass.size.as_vec2();
    let window = scissor.map_or(Rect::new(Vec2::ZERO, size), Rect::from);
    let shown = |slot: usize| layer.looks().get(slot).filter(|look| look.is_visible()).zip(layer.positions().get(slot));
    move |slot| {
        let own = (*shown(slot)?.1, view.zoom());
        let (position, scale) =
            ParentLink::ancestors(layer.links(), slot).try_fold(own, |(inner, scale), container| {
                shown(container).map(|(look, &position)| (position + look.axes() * inner, scale * look.size().x.abs()))
            })?;
        let clip = view.to_clip().transform_point2(position - view.origin());
        window.contains((clip * Vec2::new(0.5, -0.5) + 0.5) * size).then_some(scale)
    }
}
