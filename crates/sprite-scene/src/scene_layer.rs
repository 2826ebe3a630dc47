use bytemuck::TransparentWrapper;
use spriggan_engine_core::{DepthUse, Frame, wgpu};
use spriggan_gpu_array::GpuArray;
use spriggan_scene::{Bucket, Draw, DrawSlot, ItemError, Renderable, ViewInfo};
use spriggan_sprite_2d::{LayerSlots, Screen};
use spriggan_sprite_pipeline::{QuadDraw, QuadSource, StoreArrays};
use spriggan_sprite_renderer::{FlatView, ViewOrder};
use spriggan_sprite_store::{Blend, PickLog};

use crate::{
    Hosting, ViewportFit,
    anchored::{has_anchors, project_anchors},
    hosting::NOT_HOSTED,
};

/// A hosted layer as a [`Renderable`]. It is no part of the world, so it casts no shadow in a depth-only pass.
#[derive(Debug, TransparentWrapper)]
#[repr(transparent)]
pub struct SceneLayer(LayerSlots);

/// One layer in one view.
#[derive(Debug, Default)]
struct LayerDraw {
    order: ViewOrder,
    quads: QuadDraw,
    /// An anchored layer's positions and order are different in each view, and two views may both prepare before either
    /// renders. So each has copies of its own.
    own: Option<(StoreArrays, GpuArray)>,
}

impl Renderable for SceneLayer {
    fn bucket(&self) -> Option<Bucket> {
        match Hosting::of(&self.0) {
            Some(_) if !self.0.is_drawn() => None,
            Some(hosting) if !hosting.writes_depth => Some(Bucket::Transparent),
            // One that is not hosted goes on to be refused.
            _ => Some(Bucket::Direct),
        }
    }

    fn order(&self) -> i32 {
        self.0.order
    }

    fn prepare(&mut self, frame: &mut Frame<'_>, view: &ViewInfo, slot: &mut DrawSlot) -> Result<(), ItemError> {
        let (layer, pass) = (&mut self.0, view.pass());
        let hosting = Hosting::of(layer).ok_or(NOT_HOSTED)?;
        let Some(flat_view) = fitted(layer, view, hosting.fit).filter(|_| pass.has_color()) else {
            slot.clear();
            return Ok(());
        };
        let draw = slot.get::<LayerDraw>();
        draw.own.take_if(|_| !has_anchors(layer));
        if has_anchors(layer) {
            draw.own.get_or_insert_default();
            project_anchors(layer, view.viewpoint());
        }
        if let Some(id) = view.pick_id() {
            layer.column_or_default::<PickLog>().note_pick(view.pick_stamp, id as usize - 1);
        }

        let mut spec = flat_view.spec().depth(DepthUse::Test);
        if view.pick_id().is_some() {
            (spec.wgsl, spec.blend) = (spec.wgsl.stages(spriggan_shaders::STAGES_HOSTED_PICK), Some(Blend::Opaque));
            spec.depth = if hosting.writes_depth { DepthUse::TestAndWrite } else { DepthUse::Test };
        } else if hosting.writes_depth {
            spec = spec.depth(DepthUse::TestAndWrite);
            spec.alpha_to_coverage = hosting.alpha_to_coverage && pass.samples > 1;
            if !layer.blend.ignores_alpha() {
                spec = spec.kept_alpha(f32::MIN_POSITIVE..f32::MAX);
            }
        }
        let mut source = QuadSource::of(frame, pass, layer, &spec, draw.own.as_mut().map(|(arrays, _)| arrays))?;
        draw.order.apply(frame, (pass, None), &flat_view, layer, &mut source)?;
        // What culling lists is this view's already, and so is an order of pieces.
        let is_shared = source.indirect.is_none() && !layer.has_pieces();
        if let (Some((_, own)), Some(order), true) = (&mut draw.own, &mut source.order, is_shared) {
            let bytes = 4 * u64::from(source.count);
            let copy = own.overwrite(frame, bytes)?.clone();
            order.copy_to(frame.encoder(), &copy, bytes);
            *order = copy;
        }
        Ok(draw.quads.prepare(frame, pass, &source, &spec)?)
    }

    fn is_pickable(&self) -> bool {
        true
    }
}

fn fitted(layer: &LayerSlots, view: &ViewInfo, fit: ViewportFit) -> Option<FlatView> {
    let viewport = view.viewpoint().viewport();
    let screen_size = if fit == ViewportFit::Squeeze { view.viewpoint().target_size() } else { viewport.size };
    let flat =
        FlatView::new(&layer.family, &Screen::default(), view.pass())?.squeezed(screen_size, viewport, view.window);
    Some(flat.picking(view.pick_id().unwrap_or(0), view.pick_alpha()))
}

impl Draw for LayerDraw {
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.quads.render(pass);
    }
}

spriggan_scene::lend_renderable!(SceneLayer);
