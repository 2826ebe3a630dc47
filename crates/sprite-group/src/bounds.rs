//! Which pixels things can cover.

use spriggan_engine_core::{Gpu, UVec2, Vec2, glam::Affine2};
use spriggan_sprite_2d::{Flat, LayerSlots, Placement, Rect, View};
use spriggan_sprite_filter::Area;
use spriggan_sprite_renderer::has_drawable;
use spriggan_sprite_store::Quads;

/// With more sprites than this, measuring them takes longer than a larger picture would, and they probably fill the view.
const MOST_MEASURED: usize = 1024;

/// The pixels that some slots of a layer can cover, through `camera` and then wherever `moved` puts that.
pub(crate) fn of_sprites(
    gpu: &Gpu,
    (layer, slots): (&LayerSlots, impl ExactSizeIterator<Item = usize>),
    (camera, moved): (View, Affine2),
) -> Area {
    let Some(placement) = Placement::new(&layer.family, camera).filter(|_| layer.visible) else { return Area::EMPTY };
    if slots.len() > MOST_MEASURED
        || has_drawable(layer)
        || layer.position_buffer(gpu).is_some()
        || !layer.has_known_reaches()
    {
        return Area::ALL;
    }
    let seen = |_, heading| heading + (moved.matrix2 * placement.view.x_axis()).to_angle();
    let mut quads = Quads::of(layer).at_rest();
    quads.heading_seen = &seen;
    quads.set_view(moved.matrix2 * placement.view.x_axis());
    let (zoom, texels) = (placement.view.zoom.abs(), layer.growth().texels);
    let bounds_of = |slot| {
        let quad = quads.within(slot, None)?;
        let texel = || {
            let size = quads.atlas().frames()[quad.frame as usize].source_size.as_vec2().max(Vec2::ONE);
            (quad.axes.x_axis.length() / size.x).max(quad.axes.y_axis.length() / size.y)
        };
        let margin = quads.margin(slot, &quad) + if texels > 0.0 { texels * texel() } else { 0.0 };
        let snapping = if margin > 0.0 && placement.snaps_to_units { 1.0 } else { 0.0 };
        let [min, max] = placement.place(quad).bounds();
        Some(Rect { min, max }.grown((margin + snapping) * zoom))
    };
    // The pixel is for the rounding in which a shader differs.
    slots.filter_map(bounds_of).reduce(Rect::union).map_or(Area::EMPTY, |rect| of_rect(rect, moved).grown(UVec2::ONE))
}

pub(crate) fn of_rect(rect: Rect, to_pixels: Affine2) -> Area {
    let Some(Rect { min, max }) = mask_bounds(rect, to_pixels) else { return Area::EMPTY };
    if min.is_finite() && max.is_finite() { Area::around([min, max]) } else { Area::ALL }
}

/// The upright rectangle around where a rectangle lands, unless that has no area.
pub fn mask_bounds(rect: Rect, to_pixels: Affine2) -> Option<Rect> {
    rect.min
        .cmplt(rect.max)
        .all()
        .then(|| Rect::around(rect.corners().map(|corner| to_pixels.transform_point2(corner))))
}

/// From a container's own space to the screen, unless it is hidden or has no area.
pub fn container_to_pixels(quads: &Quads<'_, Flat>, placement: &Placement, slot: usize) -> Option<Affine2> {
    let quad = quads.of_container(slot, [Vec2::ZERO, Vec2::ONE])?;
    let axes = placement.to_screen * quad.axes;
    let mut origin = placement.to_screen(quad.point_at(Vec2::ZERO));
    if placement.snaps_to_pixels {
        // Where a sprite of its own would land.
        origin = placement.place(quad).point_at(Vec2::ZERO);
    }
    axes.determinant().is_normal().then(|| Affine2::from_mat2_translation(axes, origin))
}
