use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use spriggan_engine_core::{Color, Image, PixelRect, RenderTexture, Vec2};
use spriggan_sprite_2d::{Layer, Rect, Screen, View};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, FrameId, Turn};
use spriggan_sprite_store::Sprite;

use super::*;

fn picked(picker: Picker, point: [f32; 2], layer: &Layer) -> Option<usize> {
    picker.pick(point, layer).unwrap().map(|hit| hit.index)
}

fn square(at: [f32; 2]) -> Sprite {
    Sprite::new(FrameId::SOLID).at(at).size([10.0, 10.0])
}

#[test]
fn pick_through_clear() {
    let atlas = Atlas::new();
    let in_hole = |value| (5..11).contains(&value);
    let ring =
        Image::from_fn([16, 16], |x, y| if in_hole(x) && in_hole(y) { Color::TRANSPARENT } else { Color::WHITE });
    let mut layer = Layer::new(&atlas);
    layer.extend([square([8.0, 8.0]), Sprite::new(atlas.add_image(ring.unwrap()).unwrap()).at([8.0, 8.0])]).unwrap();
    let by_alpha = Picker::in_layer_space().alpha(0.5);
    assert_eq!([[8.0, 8.0], [4.0, 8.0]].map(|point| picked(by_alpha, point, &layer)), [Some(0), Some(1)]);
    assert_eq!(picked(Picker::in_layer_space(), [8.0, 8.0], &layer), Some(1));
    layer.edit(1).unwrap().set_opacity(0.0);
    assert_eq!(picked(by_alpha, [4.0, 8.0], &layer), Some(0));
}

#[test]
fn pick_trimmed_frame() {
    // Where each way of storing a 10x20 picture at (2, 2) puts its top-left texel.
    for (turn, corner) in
        [(Turn::Upright, [2, 2]), (Turn::Clockwise, [21, 2]), (Turn::Half, [11, 21]), (Turn::Anticlockwise, [2, 11])]
    {
        let rect = PixelRect::new([2, 2], turn.apply([10, 20].into()));
        let is_clear = |x, y| [x, y] != corner && !rect.intersection(PixelRect::new([x, y], [1, 1])).is_empty();
        let page =
            Image::from_fn([24, 24], |x, y| if is_clear(x, y) { Color::TRANSPARENT } else { Color::WHITE }).unwrap();
        let atlas = Atlas::new();
        let frame = AtlasFrame::new(rect).turned(turn).trimmed([32, 32], [4.0, 8.0]).pivot([0.5, 1.0]);
        let sprite = Sprite::new(atlas.add_sheet([page], [("", frame)]).unwrap().frame(0).unwrap()).at([100.0, 100.0]);

        for (sprite, hit, misses) in [
            (sprite, [88.5, 76.5], [[87.5, 76.5], [89.5, 76.5]]),
            (sprite.flip_x(true), [111.5, 76.5], [[112.5, 76.5], [88.5, 76.5]]),
            (sprite.rotation(FRAC_PI_2), [123.5, 88.5], [[124.5, 88.5], [123.5, 89.5]]),
        ] {
            let mut layer = Layer::new(&atlas);
            layer.add(sprite).unwrap();
            let picker = Picker::through(View::IDENTITY).alpha(0.5);
            assert!(picker.pick(hit, &layer).unwrap().unwrap().uv.abs_diff_eq(Vec2::new(4.5, 8.5) / 32.0, 1e-4));
            assert_eq!(misses.map(|point| picked(picker, point, &layer)), [None; 2]);
            assert_eq!(picked(Picker::in_layer_space(), misses[0], &layer), None);
        }
    }
}

#[test]
fn pick_without_cpu_pixels() {
    let atlas = Atlas::new();
    let mut layer = Layer::new(&atlas);
    layer.add(Sprite::new(atlas.add_image(&RenderTexture::new([8, 8])).unwrap())).unwrap();
    let picker = Picker::in_layer_space();
    assert_eq!(picker.alpha(0.5).pick([0.0, 0.0], &layer), Err(PickError::NoPixels { layer: 0, index: 0 }));
    assert_eq!(picked(picker, [0.0, 0.0], &layer), Some(0));
    // What is hidden anyway does not need to be known.
    layer.add(square([0.0, 0.0])).unwrap();
    assert_eq!(picked(picker.alpha(0.5), [0.0, 0.0], &layer), Some(1));
}

#[test]
fn layers_are_picked_by_their_order_and_through_their_own_views() {
    let [mut hud, mut world, mut hidden] = [(); 3].map(|()| Layer::new(&Atlas::new()));
    hud.add(square([5.0, 5.0])).unwrap();
    hud.set_order(1);
    hud.set_parallax([0.0, 0.0]).unwrap();
    world
        .extend([
            square([105.0, 5.0]),
            square([f32::NAN, 5.0]),
            square([103.0, 5.0]),
            square([105.0, 5.0]).visible(false),
        ])
        .unwrap();
    hidden.add(square([105.0, 5.0])).unwrap();
    hidden.set_visible(false);

    let mut screen = Screen::from(View::at([100.0, 0.0]));
    screen.viewport = Some(PixelRect::new([20, 0], [7, 50]));
    let all = |point| Picker::through(screen).pick_all(point, (&hud, &world, &hidden)).unwrap();
    let found: Vec<_> = all([25.0, 5.0]).iter().map(|hit| (hit.layer, hit.index, hit.point.x)).collect();
    assert_eq!(found, [(0, 0, 5.0), (1, 2, 105.0), (1, 0, 105.0)]);
    assert_eq!((all([27.5, 5.0]), all([f32::NAN, 5.0])), (vec![], vec![]));
}

#[test]
fn a_rectangle_takes_what_it_really_touches() {
    let mut layer = Layer::new(&Atlas::new());
    // The diamond's bounds reach to (7.07, 7.07), but its edge is x + y = 7.07.
    layer
        .extend([square([0.0, 0.0]).rotation(FRAC_PI_4), square([12.0, 12.0]), square([6.0, 6.0]).size([0.0, 4.0])])
        .unwrap();
    let inside = |from: f32, to: f32| -> Vec<_> {
        Picker::in_layer_space()
            .pick_rect(Rect::from_corners([from; 2], [to; 2]), &layer)
            .iter()
            .map(|hit| hit.index)
            .collect()
    };
    assert_eq!(
        [inside(4.0, 6.9), inside(3.0, 6.9), inside(4.0, 8.0), inside(-99.0, 99.0)],
        [vec![], vec![0], vec![1], vec![1, 0]]
    );
}
