//! What is in front of what: y-sort, z order, containers, and the handles and picks that must agree with them.

mod containers;
mod depth_passes;
mod model;
mod picking;
mod random_edits;
mod scenes;
mod y_sort;
mod z_order;

use spriggan::SortMethod;

use crate::support::*;

const SORT_METHODS: [SortMethod; 2] = [SortMethod::Cpu, SortMethod::Gpu];
const DEPTH_ORDERS: [ZOrder; 2] = [ZOrder::CUTOUT, ZOrder::Hybrid];
const Z_ORDERS: [ZOrder; 3] = [ZOrder::Sorted, ZOrder::CUTOUT, ZOrder::Hybrid];

fn y_sorted(mut layer: Layer, method: SortMethod) -> Layer {
    layer.enable_y_sort(YSort::default()).unwrap();
    layer.set_sort_method(method).unwrap();
    layer
}

fn z_ordered(mut layer: Layer, order: ZOrder) -> Layer {
    layer.enable_z_order(order).unwrap();
    layer
}

/// Covers `width` pixels of the top row from `x`, for any `y` within a few hundred.
fn post(x: u32, width: u32, y: f32, color: Color) -> Sprite {
    Sprite::rect([x as f32, y], [width as f32, 1024.0], color).pivot([0.0, 0.5])
}

fn center_of(x: u32, y: u32) -> Vec2 {
    UVec2::new(x, y).as_vec2() + 0.5
}

/// The tint of what is picked at each pixel, or black: the picture that white, hard-edged art should make.
fn picked_image(size: impl Into<UVec2>, layer: &Layer) -> Image {
    let picker = Picker::through(View::IDENTITY).alpha(0.5);
    let tint_at = |x, y| Some(layer.get(picker.pick(center_of(x, y), layer).unwrap()?.index).unwrap().tint());
    paint(size, |x, y| tint_at(x, y).unwrap_or(BLACK))
}

/// Picks first, so that no frame has brought the order up to date for it.
#[track_caller]
fn assert_picked_and_drawn(canvas: &mut Canvas, layer: &mut Layer, expected: &Image, what: impl std::fmt::Debug) {
    assert_image(&picked_image(expected.size(), layer), expected, 0, format!("picked, {what:?}"));
    assert_image(&canvas.draw(layer), expected, 0, format!("drawn, {what:?}"));
}
