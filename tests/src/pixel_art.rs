//! The pixel-perfect camera, and smooth pixels.

use crate::support::*;

#[test]
fn hidpi_integer_scale() -> Result {
    let (scale_factor, camera) = (1.5, PixelCamera::new([320, 180]));
    let target = Vec2::new(1000.0, 600.0) * scale_factor;
    let (screen, picture) = (camera.screen(target), distinct([330, 190]));
    assert_eq!((camera.scale(target), screen.viewport), (4, Some(PixelRect::new([110, 90], [1280, 720]))));
    assert_eq!(screen.to_world(Vec2::new(500.0, 300.0) * scale_factor)?, Vec2::new(160.0, 90.0));
    assert!(!screen.shows([109.0, 300.0]));

    let mut renderer = SpriteRenderer::new().with_background(BLUE);
    renderer.set_screen(screen);
    let enlarged = paint([1280, 720], |x, y| pixel(&picture, x / 4, y / 4));
    let image = draw_with(&mut renderer, [1500, 900], &mut showing(&picture));
    assert_image(&image, &placed(&enlarged, [110, 90], [1500, 900], BLUE), 0, "letterboxed");
    Ok(())
}

#[test]
fn still_things_never_shift_against_each_other() {
    let (atlas, mut random) = (Atlas::with_sampling(Sampling::NEAREST), fastrand::Rng::with_seed(2));
    let sprite = Sprite::new(atlas.add_image(distinct([3, 5])).unwrap());
    let mut layer = layer_of(&atlas, (0..40).map(|_| sprite.at(Vec2::new(random.f32(), random.f32()) * 48.0)));
    layer.set_snaps_to_pixels(true);
    let (whole, mut renderer) = (draw([48, 48], &mut layer), SpriteRenderer::new());
    layer.set_snaps_to_pixels(false);
    layer.set_snaps_to_units(true);
    for step in 0..40 {
        let mut camera = PixelCamera::new([16, 12]);
        camera.position = Vec2::new(0.37, 0.61) * step as f32;
        renderer.set_screen(camera.screen([48.0, 36.0]));
        let corner = camera.bounds().min.as_uvec2();
        let expected = paint([48, 36], |x, y| pixel(&whole, corner.x + x / 3, corner.y + y / 3));
        assert_image(&draw_with(&mut renderer, [48, 36], &mut layer), &expected, 0, camera.position);
    }
}

#[test]
fn a_camera_keeps_inside_its_bounds_and_crops_on_a_small_target() {
    let camera = PixelCamera::new([40, 30]).centered_on([95.0, 0.0]).inside(Rect::new([0.0, 0.0], [100.0, 20.0]));
    assert_eq!(camera.bounds(), Rect::from_corners([60.0, -5.0], [100.0, 25.0]));
    assert_eq!(camera.screen([20.0, 30.0]).to_world([10.0, 15.0]), Ok(camera.bounds().center()));
    assert_eq!((camera.scale([0.0, 0.0]), PixelCamera::new([0, 0]).scale([f32::NAN, 3.0])), (1, 1));
}

#[test]
fn smooth_pixels_blend_only_where_an_edge_crosses() {
    let mut layer = showing(&paint([8, 2], |x, _| if x % 2 == 0 { BLACK } else { WHITE }));
    layer.set_smooth_pixels(true);
    for zoom in [2.0, 2.5, 3.3] {
        let image = draw_with(&mut SpriteRenderer::new().with_camera(View::zoomed(zoom)), [16, 2], &mut layer);
        // How much of the way to a pixel's edge is white.
        let white = |x: u32| (x as f32 / zoom / 2.0).floor() * zoom + (x as f32 % (2.0 * zoom) - zoom).max(0.0);
        assert_pixels(&image, 2, zoom, |x, _| Some(grey(((white(x + 1) - white(x)) * 255.0).round() as u8)));
    }
    layer.set_smooth_pixels(false);
    assert!(!layer.has_smooth_pixels() && layer.sampling() == Sampling::NEAREST);
}
