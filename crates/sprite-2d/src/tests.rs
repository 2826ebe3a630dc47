use std::f32::consts::FRAC_PI_2;

use spriggan_engine_core::{Color, PixelRect, Vec2};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::Sprite;

use super::*;

#[track_caller]
fn assert_near(found: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[test]
fn a_view_maps_both_ways() {
    let view = View::at([10.0, 20.0]).zoom(2.0).rotation(FRAC_PI_2);
    assert_near(view.to_screen([20.0, 40.0]), [-40.0, 20.0]);
    assert_near(view.to_world([-40.0, 20.0]).unwrap(), [20.0, 40.0]);
    let visible = view.visible_bounds([200.0, 100.0]).unwrap();
    assert_near(visible.min, [10.0, -80.0]);
    assert_near(visible.max, [60.0, 20.0]);
    assert_eq!(view.visible_bounds([0.0, 0.0]), Ok(Rect::from_corners([10.0, 20.0], [10.0, 20.0])));
    assert_near(View::at([5.0, 7.0]).zoom(-2.0).to_screen([8.0, 11.0]), [-6.0, -8.0]);
    assert_near(View::zoomed(2.0).centered_on([300.0, 400.0], [200.0, 100.0]).unwrap().position, [250.0, 375.0]);
}

#[test]
fn zero_zoom_projects_to_the_corner_and_has_no_inverse() {
    let view = View::at([1.0, 2.0]).zoom(0.0);
    assert_eq!(view.to_screen([30.0, 40.0]), Vec2::ZERO);
    assert_eq!(view.to_world([0.0, 0.0]), Err(ViewError::NotInvertible));
    assert_eq!(view.visible_bounds([9.0, 9.0]), Err(ViewError::NotInvertible));
    assert_eq!(view.centered_on([0.0, 0.0], [9.0, 9.0]), Err(ViewError::NotInvertible));
}

#[test]
fn a_camera_follows_the_layers_own_view() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut view =
        || View::at([random.f32() * 9.0, random.f32() * 9.0]).zoom(0.5 + random.f32()).rotation(random.f32() * 6.0);
    for _ in 0..100 {
        let (flat, camera) = (Flat { view: view(), ..Flat::default() }, view());
        let point = Vec2::new(12.0, -7.0);
        assert_near(
            Placement::new(&flat, camera).unwrap().to_screen(point),
            camera.to_screen(flat.view.to_screen(point)),
        );
    }
    let distant = Flat { parallax: Vec2::new(0.25, 0.0), ..Flat::default() };
    assert_eq!(
        Placement::new(&distant, View::at([100.0, 100.0])).map(|placement| placement.view),
        Some(View::at([25.0, 0.0]))
    );
}

#[test]
fn fitting_centres_and_fills_one_axis() {
    let view = View::fitting(Rect::from_corners([10.0, 10.0], [50.0, 20.0]), [200.0, 100.0]).unwrap();
    assert_near(view.to_screen([10.0, 10.0]), [0.0, 25.0]);
    assert_near(view.to_screen([50.0, 20.0]), [200.0, 75.0]);
    assert_eq!(View::fitting(Rect::from_corners([0.0, 5.0], [4.0, 5.0]), [8.0, 8.0]).map(|view| view.zoom), Ok(2.0));
    assert_eq!(View::fitting(Rect::default(), [8.0, 8.0]), Err(ViewError::NothingToFit));
    assert_eq!(View::fitting(Rect::new([0.0, 0.0], [4.0, 4.0]), [8.0, 0.0]), Err(ViewError::NothingToFit));
}

#[test]
fn bounds_hold_what_can_be_seen() {
    let mut layer = Layer::new(&Atlas::new());
    assert_eq!(layer.bounds(), None);
    let far = Sprite::rect([900.0, 900.0], [1.0, 1.0], Color::WHITE);
    layer.extend([far.visible(false), far.frame(FrameId::EMPTY), far.at([f32::NAN, 0.0])]).unwrap();
    layer.add(Sprite::new(FrameId::SOLID).at([100.0, 100.0]).size([20.0, 10.0]).rotation(FRAC_PI_2)).unwrap();
    assert_near(layer.bounds().unwrap().min, [95.0, 90.0]);
    layer.set_pivot([0.0, 0.0]).unwrap();
    assert_near(layer.bounds().unwrap().min, [90.0, 100.0]);
    layer.edit(3).unwrap().set_pivot([1.0, 0.0]);
    assert_near(layer.bounds().unwrap().max, [100.0, 100.0]);
}

#[test]
fn a_screen_traces_a_pointer_through_its_viewport() {
    let screen = Screen {
        camera: View::at([100.0, 0.0]).zoom(2.0),
        viewport: Some(PixelRect::new([50, 10], [40, 40])),
        clip: Some(PixelRect::new([0, 0], [60, 99])),
    };
    assert_near(screen.to_world([54.0, 16.0]).unwrap(), [102.0, 3.0]);
    assert_near(screen.to_target([102.0, 3.0]), [54.0, 16.0]);
    assert_eq!([49.5, 50.0, 59.5, 60.0].map(|x| screen.shows([x, 20.0])), [false, true, true, false]);
}

#[test]
fn layers_cross_threads() {
    fn is_send_and_sync<T: Send + Sync>(value: T) -> T {
        value
    }
    let layer = is_send_and_sync(Layer::<u8>::with_data(&Atlas::new()));
    assert_eq!(std::thread::spawn(move || layer.len()).join().unwrap(), 0);
}
