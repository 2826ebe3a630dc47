//! What masks and clip rectangles leave of a pick. A point is tested exactly, and a rectangle is cut to their bounds.

use spriggan_engine_core::{
    ColorSpace, Lend, Vec2,
    glam::{Affine2, Vec4},
};
use spriggan_sprite_2d::{Flat, LayerSlots, Rect, Screen};
use spriggan_sprite_group::{Item, Settings, Stencil, Tree, clip_quad, container_to_pixels, mask_bounds, settings_at};
use spriggan_sprite_store::{Blend, Fragment, Quads};

use crate::{
    alpha::{alpha_at, texel},
    picked_layer::{Found, PickedLayer},
    shape::Shape,
};

/// Less of a group than this does not show at all.
const FAINTEST: f32 = 0.5 / 255.0;

/// A picker's settings, as they bear on masks.
#[derive(Clone, Copy)]
pub(crate) struct Masks<'a> {
    pub(crate) screen: Option<&'a Screen>,
    pub(crate) min_alpha: Option<f32>,
}

/// The layers of a pick that has groups.
struct Lent<'a> {
    masks: Masks<'a>,
    layers: Vec<&'a LayerSlots>,
    /// For each, how many that are not a group's marks come before it.
    numbers: Vec<usize>,
    tree: Tree,
}

impl Masks<'_> {
    /// If there are groups among the layers, gives each layer from back to front. Returns whether there are.
    pub(crate) fn each_grouped_layer(
        self,
        lent: &dyn Lend<LayerSlots>,
        shape: Shape,
        visit: &mut dyn FnMut(i32, &PickedLayer<'_>, Shape),
    ) -> bool {
        let (mut has_groups, mut layers, mut tree) = (false, Vec::new(), Tree::default());
        lent.lend(&mut |layer| has_groups |= Tree::is_mark(layer));
        if has_groups {
            lent.lend(&mut |layer| layers.push(layer));
            tree.read(&layers, false);
            let number = |count: &mut usize, layer: &&LayerSlots| {
                Some(std::mem::replace(count, *count + usize::from(!Tree::is_mark(layer))))
            };
            let numbers = layers.iter().scan(0, number).collect();
            // Of equal orders, the later is in front.
            Lent { masks: self, layers, numbers, tree }.each_layer(0, shape, &mut |view, shape| visit(0, view, shape));
        }
        has_groups
    }

    /// A hit as the groups and clip rectangles of its containers leave it.
    pub(crate) fn through_containers(self, view: &PickedLayer<'_>, shape: Shape, found: Found) -> Option<Found> {
        if view.slots.links().is_empty() {
            return Some(found);
        }
        let (quads, index) = (view.quads(), found.hit.index);
        let left = [index].into_iter().chain(quads.ancestors(index)).try_fold(shape, |mut shape, slot| {
            if let Some(clip) = clip_quad(&quads, slot) {
                let mut clip = clip?;
                (clip.position, clip.axes) =
                    (view.placement.to_screen(clip.position), view.placement.to_screen * clip.axes);
                let [min, max] = clip.bounds();
                shape = shape.meet(&clip).and(shape.within(Rect { min, max }))?;
            }
            match settings_at(view.slots, Some(slot)) {
                Some(settings) => {
                    self.through(settings, container_to_pixels(&quads, &view.placement, slot)?, shape, None)
                }
                None => Some(shape),
            }
        })?;
        match quads.get(index).filter(|_| left.bounds != shape.bounds) {
            Some(quad) => view.test(&quads, index, &quad, left, None),
            None => Some(found),
        }
    }

    /// What one group leaves of a shape. `lent` gives the colour of a lent mask at a point.
    fn through(
        self,
        settings: &Settings,
        to_pixels: Affine2,
        shape: Shape,
        lent: Option<&dyn Fn(Vec2) -> Vec4>,
    ) -> Option<Shape> {
        if !settings.visible || (self.min_alpha.is_some() && settings.opacity == 0.0) {
            return None;
        } else if let Some(point) = shape.as_point() {
            let least = self.min_alpha.unwrap_or(0.0).max(FAINTEST);
            return (unmasked(settings, to_pixels, point, lent) >= least).then_some(shape);
        }
        let bounds = match settings.stencil().filter(|_| !settings.mask_mode.is_inverted()) {
            Some(Stencil::Shape { rect, .. }) => *rect,
            Some(Stencil::Layer(layer)) => {
                let view = own_mask(layer.slots(), to_pixels)?;
                let quads = view.quads();
                (0..layer.len()).filter_map(|slot| bounds_of(&view, &quads, slot)).reduce(Rect::union)?
            }
            None => return Some(shape),
        };
        shape.within(mask_bounds(bounds, to_pixels)?)
    }
}

impl Lent<'_> {
    fn each_layer(&self, node: usize, shape: Shape, visit: &mut dyn FnMut(&PickedLayer<'_>, Shape)) {
        for item in self.tree.items(node) {
            match *item {
                Item::Layer(index) | Item::Run(index, _) => {
                    self.view(index).into_iter().for_each(|view| visit(&view, shape));
                }
                Item::Group(group) => {
                    self.through(group, shape).into_iter().for_each(|left| self.each_layer(group, left, visit));
                }
            }
        }
    }

    fn view(&self, index: usize) -> Option<PickedLayer<'_>> {
        PickedLayer::new(self.numbers[index], self.layers[index], self.masks.screen)
    }

    fn through(&self, group: usize, shape: Shape) -> Option<Shape> {
        let settings = self.tree.settings(&self.layers, group)?;
        let to_pixels = self.masks.screen.map_or(Some(Affine2::IDENTITY), |screen| settings.to_pixels(screen))?;
        let Some(mask) = self.tree.nodes[group].mask.filter(|_| settings.stencil().is_none()) else {
            return self.masks.through(settings, to_pixels, shape, None);
        };
        let left = self.masks.through(settings, to_pixels, shape, Some(&|point| self.color_of(mask, point)))?;
        if left.as_point().is_some() || settings.mask_mode.is_inverted() {
            return Some(left);
        }
        let mut met = None;
        self.each_layer(mask, left, &mut |view, shape| {
            let quads = view.quads();
            view.each_hit(shape, None, &mut |found| {
                met = bounds_of(view, &quads, found.hit.index).into_iter().chain(met).reduce(Rect::union);
            });
        });
        left.within(met?)
    }

    /// The premultiplied colour of a node at a point, without any filter.
    fn color_of(&self, node: usize, point: Vec2) -> Vec4 {
        let mut color = Vec4::ZERO;
        self.each_layer(node, Shape::point(point), &mut |view, _| color = painted(view, point, color));
        color
    }
}

/// A mask's own layer, in the space of its group.
fn own_mask(layer: &LayerSlots, to_pixels: Affine2) -> Option<PickedLayer<'_>> {
    let mut view = PickedLayer::new(0, layer, Some(&Screen::default()))?;
    view.to_pixels = to_pixels.matrix2;
    Some(view)
}

fn bounds_of(view: &PickedLayer<'_>, quads: &Quads<'_, Flat>, slot: usize) -> Option<Rect> {
    let [min, max] = view.placement.place(quads.get(slot)?).bounds();
    Some(Rect { min, max })
}

/// How much of a group its mask lets show at a point.
fn unmasked(settings: &Settings, to_pixels: Affine2, point: Vec2, lent: Option<&dyn Fn(Vec2) -> Vec4>) -> f32 {
    let own = to_pixels.inverse().transform_point2(point);
    let color = match (settings.stencil(), lent) {
        (Some(&Stencil::Shape { rect, radii }), _) => {
            let past_radii = ((own - rect.center()).abs() - rect.size() / 2.0 + radii).max(Vec2::ZERO);
            let is_cut_off = radii.cmpgt(Vec2::ZERO).all() && (past_radii / radii).length() > 1.0;
            Vec4::splat(f32::from(rect.contains(own) && !is_cut_off))
        }
        (Some(Stencil::Layer(layer)), _) => {
            own_mask(layer.slots(), to_pixels).map_or(Vec4::ZERO, |view| painted(&view, own, Vec4::ZERO))
        }
        (None, Some(lent)) => lent(point),
        (None, None) => return 1.0,
    };
    let (weights, bias) = settings.mask_mode.weights();
    // As `coverage` in `picture.wgsl`.
    let color = color.min(Vec4::ONE);
    bias + weights.dot(color.with_w(color.max_element()))
}

/// A premultiplied colour with a layer drawn over it. A sprite whose pixels are only on the GPU counts as white.
fn painted(view: &PickedLayer<'_>, point: Vec2, under: Vec4) -> Vec4 {
    let (slots, shape, mut hits) = (view.slots, Shape::point(point), Vec::new());
    let (quads, masks) = (view.quads(), Masks { screen: None, min_alpha: None });
    view.each_hit(shape, None, &mut |found| hits.extend(masks.through_containers(view, shape, found)));
    slots.with_comparer(&mut |draw_order| hits.sort_unstable_by(|a, b| a.compare(b, draw_order)));
    let filter = quads.sampling().filter;
    let color_of = |found: &Found| {
        let (slot, point) = (found.hit.index, found.hit.uv);
        let quad = &quads.get(slot)?;
        let sample = &|frame, point| texel(quads.atlas(), frame, filter, point).unwrap_or(Vec4::ONE);
        let color = Fragment { quads: &quads, slot, quad, point, sample }.texel_at(point);
        let tints = [slot]
            .into_iter()
            .chain(quads.ancestors(slot))
            .map(|slot| Vec4::from(ColorSpace::Gamma.decode(slots.looks()[slot].tint())));
        let alpha = alpha_at(&quads, slot, quad, filter, point).unwrap_or(1.0) * quad.opacity * slots.opacity;
        Some((color * tints.product::<Vec4>()).with_w(1.0) * alpha)
    };
    hits.iter().filter_map(color_of).fold(under, |under, over| match slots.blend {
        Blend::Additive | Blend::OneOne => under + over.with_w(0.0),
        _ => over + under * (1.0 - over.w),
    })
}
