use std::time::Duration;

use fastrand::Rng;
use spriggan_engine_core::{Color, PixelRect, Tick, Vec2, glam::DVec2};
use spriggan_sprite_2d::{Layer, Rect};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_pixel::PixelCamera;
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{CameraRig, Edge, Pins, Resolution};

type Result<T = ()> = std::result::Result<T, SpriteError>;

fn rig(resolution: Resolution, size: [f32; 2]) -> Result<CameraRig> {
    let mut camera = CameraRig::new(resolution)?;
    camera.resize(size, 2.0).map(|()| camera)
}

/// Follows a target that goes evenly to each of `stops` in turn, taking a second for each.
fn chase(mut camera: CameraRig, stops: &[DVec2], steps: u32) -> Result<Vec<DVec2>> {
    let leg = |pair: &[DVec2]| {
        for step in 1..=steps {
            camera.follow(pair[0].lerp(pair[1], f64::from(step) / f64::from(steps)), Duration::from_secs(1) / steps)?;
        }
        Ok(camera.center())
    };
    stops.windows(2).map(leg).collect()
}

#[test]
fn following_is_the_same_at_any_frame_rate() -> Result {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (zone, half_life) = ([0.0, 60.0][rng.usize(..2)], [0.0, 0.05, 0.7][rng.usize(..3)]);
        let mut camera = rig(Resolution::PHYSICAL, [100.0; 2])?.with_dead_zone([zone; 2])?.with_smoothing(half_life)?;
        camera.set_bounds(rng.bool().then_some(Rect::from_center(Vec2::ZERO, [300.0; 2])))?;
        camera.follow(DVec2::ZERO, Duration::ZERO)?;
        let mut stops = vec![DVec2::ZERO];
        for _ in 0..6 {
            let next = DVec2::new(rng.f64(), rng.f64()) * 400.0 - 200.0;
            stops.extend(std::iter::repeat_n(next, rng.usize(1..3)));
        }

        // The reference is the rule itself, in very small steps.
        let (mut center, slack, rate) = (DVec2::ZERO, DVec2::splat(f64::from(zone) / 2.0), 20_000);
        let closed = 1.0 - 0.5_f64.powf(1.0 / f64::from(rate) / f64::from(half_life));
        let room = if camera.bounds().is_some() { DVec2::splat(100.0) } else { DVec2::MAX };
        let leg = |pair: &[DVec2]| {
            for step in 1..=rate {
                let lead = pair[0].lerp(pair[1], f64::from(step) / f64::from(rate)) - center;
                center += (lead - lead.clamp(-slack, slack)) * closed;
            }
            center.clamp(-room, room)
        };
        let (expected, slow): (Vec<_>, _) = (stops.windows(2).map(leg).collect(), chase(camera.clone(), &stops, 1)?);
        assert!(slow.iter().zip(&expected).all(|(a, b)| a.distance(*b) < 0.05), "{seed}: {slow:?} {expected:?}");
        for steps in [25, 250] {
            let fast = chase(camera.clone(), &stops, steps)?;
            assert!(slow.iter().zip(&fast).all(|(a, b)| a.distance(*b) < 1e-6), "{seed}, {steps}: {slow:?} {fast:?}");
        }
    }
    Ok(())
}

#[test]
fn it_starts_on_its_target_and_glides_from_where_it_was_put() -> Result {
    let mut camera = rig(Resolution::PHYSICAL, [100.0; 2])?.with_smoothing(0.5)?;
    assert_eq!(camera.visible_bounds(), Rect::new([0.0; 2], [100.0; 2]));
    camera.follow([900.0, 40.0], Duration::from_millis(1))?;
    assert_eq!(camera.center(), DVec2::new(900.0, 40.0));

    camera.look_at([0.0, 0.0])?;
    camera.follow([80.0, 0.0], Duration::from_millis(500))?;
    assert!((camera.center().x - 40.0).abs() < 1e-9);
    camera.advance(Duration::from_millis(500));
    assert!((camera.center().x - 60.0).abs() < 1e-9);
    Ok(())
}

#[test]
fn each_resolution_fits_a_window_of_another_shape() -> Result {
    let (design, bars) = ([400.0, 200.0], |origin: [u32; 2], size: [u32; 2]| Some(PixelRect::new(origin, size)));
    for (resolution, zoom, shown, viewport) in [
        (Resolution::fit(design), 2.5, [400.0, 200.0], bars([0, 250], [1000, 500])),
        (Resolution::fill(design), 5.0, [200.0, 200.0], None),
        (Resolution::extend(design), 2.5, [400.0, 400.0], None),
        (Resolution::fit(design).pixel_art(), 2.0, [400.0, 200.0], bars([100, 300], [800, 400])),
        (Resolution::extend(design).pixel_art(), 2.0, [500.0, 500.0], None),
        (Resolution::fill([400.0, 210.0]).pixel_art(), 5.0, [200.0, 200.0], None),
        (Resolution::LOGICAL, 2.0, [500.0, 500.0], None),
        (Resolution::PHYSICAL, 1.0, [1000.0, 1000.0], None),
    ] {
        let mut camera = rig(resolution, [1000.0; 2])?;
        camera.look_at([70.0, 30.0])?;
        let (screen, hud) = (camera.screen(), camera.hud_screen());
        assert_eq!((screen.camera.zoom, screen.viewport), (zoom, viewport), "{resolution:?}");
        assert_eq!((hud.camera.zoom, hud.viewport), (zoom, viewport), "{resolution:?}");
        assert_eq!(camera.visible_bounds(), Rect::from_center([70.0, 30.0], shown), "{resolution:?}");
        assert_eq!(camera.hud_bounds(), Rect::new(Vec2::ZERO, shown), "{resolution:?}");
        assert_eq!(camera.to_target([70.0, 30.0]), Vec2::splat(500.0));
    }
    Ok(())
}

#[test]
fn it_shows_what_a_pixel_camera_does() -> Result {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (center, target) =
            (Vec2::new(rng.f32(), rng.f32()) * 900.0, [rng.u32(320..2000), rng.u32(181..1200)].map(|side| side as f32));
        let pixel = PixelCamera::new([320, 181]).centered_on(center);
        let mut camera = CameraRig::from(pixel);
        camera.resize(target, 1.0)?;
        assert_eq!(camera.visible_bounds(), pixel.bounds());
        assert_eq!(camera.screen().to_target(center), pixel.screen(target).to_target(center));
    }
    Ok(())
}

#[test]
fn the_world_stays_under_the_pointer() -> Result {
    for rotation in [0.0, 0.7] {
        let mut camera = rig(Resolution::fit([400.0, 200.0]), [1000.0; 2])?.with_zoom_range(0.5..=8.0)?;
        camera.set_rotation(rotation)?;
        camera.look_at([650_000.0, 6_600_000.0])?;
        let (pointer, held) = (Vec2::new(310.0, 420.0), camera.to_world([310.0, 420.0]));
        for (factor, zoom) in [(3.0, 3.0), (100.0, 8.0), (0.001, 0.5)] {
            camera.zoom_about(pointer, factor)?;
            assert_eq!(camera.zoom(), zoom);
            assert!(camera.to_target(held).distance(pointer) < 1e-3);
        }
        camera.pan([7.0, -3.0])?;
        assert!(camera.to_target(held).distance(pointer + Vec2::new(7.0, -3.0)) < 1e-3);
    }
    Ok(())
}

#[test]
fn bounds_hold_all_that_it_shows_and_a_drag_comes_straight_back_from_them() -> Result {
    let bounds = Rect::new([0.0, 0.0], [1000.0, 60.0]);
    let mut camera = rig(Resolution::PHYSICAL, [100.0; 2])?.with_bounds(bounds)?;
    camera.pan([5000.0, 5000.0])?;
    assert_eq!(camera.visible_bounds(), Rect::new([0.0, -20.0], [100.0; 2]));
    camera.pan([-10.0, 0.0])?;
    assert_eq!(camera.visible_bounds().min.x, 10.0);

    camera.set_zoom(4.0)?;
    camera.set_rotation(0.5)?;
    camera.look_at([2000.0, -50.0])?;
    let shown = camera.visible_bounds();
    assert!(bounds.grown(1e-3).contains_rect(shown) && !bounds.grown(-1e-2).contains_rect(shown), "{shown:?}");

    camera.set_bounds(None)?;
    camera.show_all(bounds)?;
    assert!(
        bounds
            .corners()
            .iter()
            .all(|&corner| Rect::new([0.0; 2], [100.0; 2]).grown(1e-3).contains(camera.to_target(corner)))
    );
    Ok(())
}

#[test]
fn a_shake_keeps_to_real_time_and_ends_where_it_began() -> Result {
    let mut camera = rig(Resolution::PHYSICAL, [100.0; 2])?;
    camera.shake(8.0, 0.5)?;
    let (mut slow, paused) =
        (camera.clone(), |milliseconds| Tick::default().next(Duration::from_millis(milliseconds), 0.0));
    let mut furthest = 0.0_f32;
    for _ in 0..20 {
        camera.advance(paused(10));
        camera.shake(0.1, 9.0)?;
        furthest = furthest.max(camera.visible_bounds().min.abs().max_element());
    }
    slow.advance(paused(200));
    assert_eq!(camera.screen(), slow.screen());
    assert!((4.0..=8.0).contains(&furthest), "{furthest}");
    camera.advance(paused(300));
    assert_eq!(camera.visible_bounds().min, Vec2::ZERO);
    Ok(())
}

#[test]
fn nonsense_is_refused_and_changes_nothing() -> Result {
    let mut camera = rig(Resolution::LOGICAL, [100.0; 2])?;
    let before = camera.clone();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let outcomes = [
            camera.resize([bad, 1.0], 1.0),
            camera.resize([1.0, 1.0], bad),
            camera.set_resolution(Resolution::fit([bad, 1.0])),
            camera.set_bounds(Rect { min: Vec2::ZERO, max: Vec2::splat(bad) }),
            camera.set_dead_zone([bad, 0.0]),
            camera.set_smoothing(bad),
            camera.set_zoom(bad),
            camera.set_zoom_range(1.0..=bad),
            camera.set_rotation(bad),
            camera.look_at(Vec2::splat(bad)),
            camera.show_all(Rect { min: Vec2::ZERO, max: Vec2::splat(bad) }),
            camera.follow(Vec2::splat(bad), Duration::from_secs(1)),
            camera.shake(bad, 1.0),
            camera.shake(1.0, bad),
            camera.pan([bad, 0.0]),
            camera.zoom_about([bad, 0.0], 2.0),
            camera.zoom_about([0.0, 0.0], bad),
        ];
        assert!(outcomes.iter().all(Result::is_err), "{bad}: {outcomes:?}");
    }
    assert!(CameraRig::new(Resolution::fill([0.0, 10.0])).is_err());
    assert_eq!(camera, before);

    // A window that has been minimised, and an area that is a point.
    camera.resize([0.0, 0.0], 1.0)?;
    camera.show_all(Rect::default())?;
    assert!(camera.screen().to_world([0.0, 0.0]).is_ok_and(Vec2::is_finite));
    Ok(())
}

#[test]
fn pins_follow_their_edges_and_their_sprites() -> Result {
    let mut hud = Layer::new(&Atlas::new());
    hud.extend([Sprite::rect([1.0, 1.0], [4.0, 4.0], Color::WHITE); 4])?;
    hud.pin(3, Edge::BottomRight, [-8.0, -6.0])?;
    hud.place_pins(Rect::new([10.0, 20.0], [400.0, 200.0]))?;
    hud.pin(1, Edge::Left, [2.0, 0.0])?;
    hud.pin(2, Edge::Top, Vec2::ZERO)?;
    let positions = |hud: &Layer| hud.iter().map(|sprite| sprite.position().to_array()).collect::<Vec<_>>();
    assert_eq!(positions(&hud), [[1.0, 1.0], [12.0, 120.0], [210.0, 20.0], [402.0, 214.0]]);

    assert!(hud.unpin(2)? && !hud.unpin(2)?);
    hud.remove(0)?;
    hud.place_pins(Rect::new([0.0, 0.0], [100.0, 100.0]))?;
    assert_eq!(positions(&hud), [[92.0, 94.0], [2.0, 50.0], [210.0, 20.0]]);
    Ok(())
}
