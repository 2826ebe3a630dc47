use spriggan_engine_core::{DepthUse, Vec2, glam::Mat2};
use spriggan_sprite_2d::{DepthBuffer, Depths, LayerSlots, Quad, Quads, Rect, Screen, View};
use spriggan_sprite_store::Place;

use crate::{Hit, PickError, alpha::texel_alpha, nearby::nearby, shape::Shape};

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
        for index in self.candidates(shape) {
            let Some((quad, _)) = self.quads.get(index) else { continue };
            let Some(uv) = shape.meet(&self.on_screen(quad)) else { continue };
            let hit = match min_alpha {
                None => Ok(self.hit(index, &quad, uv)),
                Some(min_alpha) => {
                    let look = &self.slots.looks()[index];
                    match texel_alpha(self.quads.atlas(), look, quad.scroll, self.slots.sampling(), uv) {
                        Some(alpha) if alpha >= min_alpha && self.shows(alpha * quad.opacity) => {
                            Ok(self.hit(index, &quad, uv))
                        }
                        Some(_) => continue,
                        None => Err(PickError::NoPixels { layer: self.number, index }),
                    }
                }
            };
            found(self.height(index, &quad), hit);
        }
    }

    /// The slots that `shape` may meet, going by their positions.
    fn candidates(&self, shape: Shape) -> impl Iterator<Item = usize> {
        let to_layer = |point| self.view.position + self.to_screen.inverse() * (point - self.viewport_origin);
        let area = Rect::around(shape.bounds().corners().map(to_layer));
        // Snapping moves a sprite by up to a pixel.
        let slack = self.view.zoom.abs().recip() + 1e-5 * (self.view.position.abs() + area.min.abs() + area.max.abs());
        let (center, half_size) = (area.center(), area.size() / 2.0 + slack);

        let links = self.slots.family.parent_links.map_or(&[][..], |links| links(self.slots));
        self.slots.reaches(self.slots.family.pivot).flat_map(move |(run, reach)| {
            // Inside a container, a position says nothing by itself.
            let inside = links
                .get(run.clone())
                .unwrap_or_default()
                .iter()
                .fold(false, |any, link| any | link.parent().is_some());
            let distance = move |position: Vec2| ((position - center).abs() - half_size).to_array();
            nearby(self.slots.positions(), (run, if inside { f32::INFINITY } else { reach }), distance)
        })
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

    fn height(&self, index: usize, quad: &Quad) -> Height {
        let depth_step = match self.slots.family.depth_buffer {
            Some(DepthBuffer::Cutout(_)) => self.view.z_range.unwrap_or_default().step_of(quad.z),
            // Floats that are not negative have their bits in the same order.
            Some(DepthBuffer::Hosted(DepthUse::TestAndWrite)) => {
                self.slots.column::<Depths>().map_or(0, |depths| depths.nearness[self.root_of(index)].to_bits())
            }
            _ => 0,
        };
        Height { layer_order: self.slots.order, layer: self.number, depth_step, place: self.slots.place(index) }
    }

    fn root_of(&self, index: usize) -> usize {
        self.quads.ancestors(index).last().unwrap_or(index)
    }

    fn hit(&self, index: usize, quad: &Quad, uv: Vec2) -> Hit {
        Hit {
            layer: self.number,
            index,
            root: self.root_of(index),
            #[cfg(feature = "handle")]
            handle: std::iter::once(index)
                .chain(self.quads.ancestors(index))
                .find_map(|slot| spriggan_sprite_handle::Handle::of(self.slots, slot)),
            uv,
            point: quad.point_at(uv),
        }
    }
}
