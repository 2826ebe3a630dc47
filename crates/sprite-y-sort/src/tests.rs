use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Sprite, SpriteError};

use super::*;

fn layer_at(ys: &[f32]) -> Layer {
    let mut layer = Layer::new(&Atlas::new());
    layer.extend(ys.iter().map(|&y| Sprite::new(FrameId::SOLID).at([0.0, y]))).unwrap();
    layer
}

fn back_to_front(layer: &Layer) -> Vec<usize> {
    let mut order: Vec<_> = (0..layer.len()).collect();
    order.sort_by_key(|&slot| layer.slots().place(slot));
    order
}

#[test]
fn sprites_sort_by_y_and_stay_in_their_slots() {
    let mut layer = layer_at(&[30.0, 10.0, 20.0]);
    layer.enable_y_sort(YSort::default()).unwrap();
    layer.edit(2).unwrap().set_visible(false);
    assert_eq!(back_to_front(&layer), [1, 2, 0]);
    assert_eq!(layer.get(0).unwrap().position().y, 30.0);
    assert_eq!([layer.disable_y_sort(), layer.disable_y_sort()], [true, false]);
    assert_eq!(back_to_front(&layer), [0, 1, 2]);
}

#[test]
fn enabling_again_keeps_everything_and_disabling_forgets_it() {
    let mut layer = layer_at(&[0.0, -0.0, 0.0, 0.0]);
    layer.enable_y_sort(YSort::default().bias(2.0)).unwrap();
    layer.set_y_bias(3, 2.0).unwrap();
    layer.set_y_bias(1, 5.0).unwrap();
    layer.remove(0).unwrap();
    layer.enable_y_sort(YSort::default().bias(9.0)).unwrap();
    assert_eq!((layer.y_sort(), layer.y_bias(1)), (Some(YSort::default().bias(2.0)), Ok(5.0)));
    assert_eq!(back_to_front(&layer), [2, 0, 1]);

    layer.disable_y_sort();
    layer.enable_y_sort(YSort::default().bias(9.0)).unwrap();
    assert_eq!((layer.y_bias(1), back_to_front(&layer)), (Ok(9.0), vec![0, 1, 2]));
}

#[test]
fn mistakes_are_refused() {
    let mut layer = layer_at(&[0.0]);
    let not_finite = Err(SpriteError::NotFinite("y-sort bias"));
    assert_eq!(layer.set_y_bias(0, 1.0), Err(SpriteError::NotEnabled("y-sort")));
    assert_eq!((layer.enable_y_sort(YSort::default().bias(f32::NAN)), layer.y_sort()), (not_finite.clone(), None));
    layer.enable_y_sort(YSort::default()).unwrap();
    assert_eq!(layer.enable_y_sort(YSort::default().bias(f32::INFINITY)), not_finite);
    assert_eq!(layer.set_y_bias(0, f32::NEG_INFINITY), not_finite);
    assert_eq!(layer.set_y_bias(1, 1.0), Err(SpriteError::NoSuchIndex { index: 1, len: 1 }));
    assert_eq!(layer.y_bias(0), Ok(0.0));
}
