use spriggan_engine_core::{DepthUse, Vec2, glam::Mat2};
use spriggan_sprite_2d::{DepthBuffer, Depths, LayerSlots, Quad, Quads, Screen, View};
use spriggan_sprite_store::Place;

use crate::{Hit, PickError, alpha::texel_alpha, nearby::any_nearby, shape::Shape};

/// Where a hit comes in the frame. Greater is in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Height {
    layer_order: i32,
    layer: usize,
    depth_step: u32,
    place: Place,
}

/// One layer as a picker sees it.
pub(crate) struct LayerView<'a> {
    number: usize,
    slots: &'a LayerSlots,
    quads: Quads<'a>,
    view: View,
    to_screen: Mat2,
    viewport_origin: Vec2,
    snaps: bool,
}

impl<'a> LayerView<'a> {
    /// Through `screen`, or without one in the layer's own space. `None` if nothing of it is drawn.
    pub(crate) fn new(number: usize, slots: &'a LayerSlots, screen: Option<&Screen>) -> Option<Self> {
        let view = match screen {
            Some(screen) => slots.family.view_through(screen.camera)?,
            None => View::IDENTITY.z_range(slots.family.view.z_range.unwrap_or_default()),
        };
        slots.is_drawn().then(|| Self {
            number,
            slots,
            quads: Quads::of(slots),
            view,
            to_screen: Mat2::from_cols(view.x_axis(), view.x_axis().perp()),
            viewport_origin: screen.map_or(Vec2::ZERO, Screen::origin),
            snaps: screen.is_some() && slots.family.snap,
        })
    }

    /// Reports each sprite that `shape` meets, where its texel has at least `min_alpha` if that is given.
    pub(crate) fn each_hit(
        &self,
        shape: Shape,
        min_alpha: Option<f32>,
        found: &mut dyn FnMut(Height, Result<Hit, PickError>),
    ) {
        let (center, half_size) = self.area_of(shape);
        let distance = |position: Vec2| ((position - center).abs() - half_size).to_array();
        let links = self.slots.family.parent_links.map_or(&[][..], |links| links(self.slots));
        for (run, reach) in self.slots.reaches() {
            // Inside a container, a position says nothing by itself.
            let is_contained = || links.get(run.clone()).unwrap_or_default().iter().any(|link| link.parent().is_some());
            if any_nearby(&self.slots.positions()[run.clone()], reach, distance) || is_contained() {
                for index in run {
                    if let Some((height, hit)) = self.test(index, shape, min_alpha) {
                        found(height, hit);
                    }
                }
            }
        }
    }

    /// The centre and half size of an upright rectangle of the layer that holds `shape`.
    fn area_of(&self, shape: Shape) -> (Vec2, Vec2) {
        let to_layer = self.to_screen.inverse();
        let center = self.view.position + to_layer * (shape.bounds.center() - self.viewport_origin);
        // Snapping moves a sprite by up to a pixel.
        let half_size = to_layer.abs() * (shape.bounds.size() / 2.0 + 1.0);
        (center, half_size + 1e-5 * (self.view.position.abs() + center.abs() + half_size))
    }

    fn test(&self, index: usize, shape: Shape, min_alpha: Option<f32>) -> Option<(Height, Result<Hit, PickError>)> {
        let (quad, _) = self.quads.get(index)?;
        let uv = shape.meet(&self.on_screen(quad))?;
        let root = self.quads.ancestors(index).last().unwrap_or(index);
        let mut hit = Ok(self.hit(index, root, &quad, uv));
        if let Some(min_alpha) = min_alpha {
            match texel_alpha(
                self.quads.atlas(),
                self.slots.looks().get(index)?,
                quad.scroll,
                self.slots.sampling(),
                uv,
            ) {
                Some(alpha) if alpha >= min_alpha && self.shows(alpha * quad.opacity) => {}
                Some(_) => return None,
                None => hit = Err(PickError::NoPixels { layer: self.number, index }),
            }
        }
        Some((self.height(index, root, &quad), hit))
    }

    /// As `place_flat.wgsl` does it.
    #[inline]
    fn on_screen(&self, mut quad: Quad) -> Quad {
        quad.position = self.to_screen * (quad.position - self.view.position);
        quad.axes = self.to_screen * quad.axes;
        if self.snaps {
            let top_left = quad.point_at(Vec2::ZERO);
            quad.position += (top_left + 0.5).floor() - top_left;
        }
        quad.position += self.viewport_origin;
        quad
    }

    /// Whether a fragment of this alpha leaves any mark.
    fn shows(&self, alpha: f32) -> bool {
        let is_cut_out = matches!(self.slots.family.depth_buffer, Some(DepthBuffer::Cutout(cutoff)) if alpha < cutoff);
        alpha * self.slots.opacity > 0.0 && !is_cut_out
    }

    fn height(&self, index: usize, root: usize, quad: &Quad) -> Height {
        let depth_step = match self.slots.family.depth_buffer {
            Some(DepthBuffer::Cutout(_)) => self.view.z_range.unwrap_or_default().step_of(quad.z),
            // Floats that are not negative have their bits in the same order.
            Some(DepthBuffer::Hosted(DepthUse::TestAndWrite)) => self
                .slots
                .column::<Depths>()
                .and_then(|depths| depths.nearness.get(root))
                .map_or(0, |near| near.to_bits()),
            _ => 0,
        };
        Height { layer_order: self.slots.order, layer: self.number, depth_step, place: self.slots.place(index) }
    }

    fn hit(&self, index: usize, root: usize, quad: &Quad, uv: Vec2) -> Hit {
        Hit {
            layer: self.number,
            index,
            root,
            #[cfg(feature = "handle")]
            handle: std::iter::once(index)
                .chain(self.quads.ancestors(index))
                .find_map(|slot| spriggan_sprite_handle::Handle::of(self.slots, slot)),
            uv,
            point: quad.point_at(uv),
        }
    }
}
