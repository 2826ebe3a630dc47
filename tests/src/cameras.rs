//! Views, cameras, viewports and clip rectangles.

use std::f32::consts::FRAC_PI_2;

use crate::support::*;

/// Covers x 10..14 and y 20..22.
fn brick() -> Layer {
    shapes([Sprite::rect([10.0, 20.0], [4.0, 2.0], RED)])
}

fn backdrop_and_corner() -> Layer {
    shapes([Sprite::rect([-99.0, -99.0], [999.0, 999.0], BLUE), Sprite::rect([0.0, 0.0], [3.0, 3.0], RED)])
}

#[test]
fn a_view_and_a_camera_each_pan_zoom_and_turn() {
    let cases = [
        (View::at([8.0, 15.0]), 2..6, 5..7),
        (View::at([8.0, 15.0]).zoom(2.0), 4..12, 10..14),
        (View::at([8.0, 25.0]).zoom(2.0).rotation(FRAC_PI_2), 6..10, 4..12),
        (View::at([15.0, 25.0]).zoom(-2.0), 2..10, 6..10),
    ];
    for (view, xs, ys) in cases {
        let (expected, mut layer) = (boxes([16, 16], &[(xs, ys, RED)]), brick());
        let through_camera = draw_with(&mut SpriteRenderer::new().with_camera(view), [16, 16], &mut layer);
        assert_image(&through_camera, &expected, 0, format!("the camera {view:?}"));
        layer.set_view(view);
        assert_image(&draw([16, 16], &mut layer), &expected, 0, format!("the layer's {view:?}"));
    }
}

#[test]
fn the_camera_applies_after_the_layers_view() {
    // This alone puts it at x 6..10, y 4..12.
    let mut layer = brick().with_view(View::at([8.0, 25.0]).zoom(2.0).rotation(FRAC_PI_2));
    let mut renderer = SpriteRenderer::new().with_camera(View::at([4.0, 1.0]).zoom(3.0));
    assert_image(&draw_with(&mut renderer, [40, 40], &mut layer), &boxes([40, 40], &[(6..18, 9..33, RED)]), 0, "both");
}

#[test]
fn parallax_scales_the_cameras_position_on_each_axis() -> Result {
    let mut renderer = SpriteRenderer::new().with_camera(View::at([8.0, 12.0]));
    for (factor, xs, ys) in [([1.0, 1.0], 2..6, 8..10), ([0.5, 0.25], 6..10, 17..19), ([0.0, 0.0], 10..14, 20..22)] {
        let mut layer = brick().with_parallax(factor)?;
        let expected = boxes([24, 24], &[(xs, ys, RED)]);
        assert_image(&draw_with(&mut renderer, [24, 24], &mut layer), &expected, 0, format!("{factor:?}"));
    }
    Ok(())
}

#[test]
fn a_view_with_no_inverse_draws_nothing_until_it_is_mended() {
    let (mut layer, mut canvas) = (backdrop_and_corner(), Canvas::new(gpu(), [2, 2]));
    for broken in [View::IDENTITY.zoom(0.0), View::IDENTITY.zoom(f32::NAN), View::at([f32::INFINITY, 0.0])] {
        for (view, camera) in [(broken, View::IDENTITY), (View::IDENTITY, broken), (View::IDENTITY, View::IDENTITY)] {
            layer.set_view(view);
            canvas.renderer.set_camera(camera);
            let expected = if view == camera { RED } else { BLACK };
            assert_filled(&canvas.draw(&mut layer), expected, 0, format!("{view:?} through {camera:?}"));
        }
    }
}

#[test]
fn a_view_that_fits_the_bounds_shows_them_centred() -> Result {
    let mut layer = brick();
    layer.set_view(View::fitting(layer.bounds().ok_or("no bounds")?, [16.0, 16.0])?);
    assert_image(&draw([16, 16], &mut layer), &boxes([16, 16], &[(0..16, 4..12, RED)]), 0, "fitted");
    Ok(())
}

#[test]
fn far_from_origin() -> Result {
    let atlas = Atlas::new();
    let sprite = from_corner(atlas.add_image(distinct([16, 16]))?).rotation(0.3);
    let [near, far] = [0.0, 4_194_304.0].map(|distance| {
        let mut renderer = SpriteRenderer::new().with_camera(View::at([distance, distance]).zoom(2.7));
        draw_with(&mut renderer, [80, 64], &mut layer_of(&atlas, [sprite.at([distance + 10.0, distance])]))
    });
    assert_ne!(pixel(&near, 40, 25), BLACK);
    assert_image(&far, &near, 1, "far away");
    Ok(())
}

#[test]
fn a_viewport_moves_the_picture_and_may_leave_the_target() {
    let cases: [(_, &[_]); 5] = [
        (PixelRect::new([4, 2], [6, 5]), &[(4..10, 2..7, BLUE), (4..7, 2..5, RED)]),
        (PixelRect::new([12, 10], [100, u32::MAX]), &[(12..16, 10..16, BLUE), (12..15, 10..13, RED)]),
        (PixelRect::new([16, 0], [8, 8]), &[]),
        (PixelRect::new([u32::MAX; 2], [8, 8]), &[]),
        (PixelRect::new([4, 4], [0, 8]), &[]),
    ];
    let (mut layer, mut canvas) = (backdrop_and_corner(), Canvas::new(gpu(), [16, 16]));
    for (viewport, expected) in cases {
        canvas.renderer.set_viewport(viewport);
        assert_image(&canvas.draw(&mut layer), &boxes([16, 16], expected), 0, viewport);
    }
}

#[test]
fn a_clip_rectangle_moves_nothing_and_may_leave_the_target() {
    let cases: [(_, &[_]); 3] = [
        (PixelRect::new([2, 1], [6, 5]), &[(2..8, 1..6, BLUE), (2..3, 1..3, RED)]),
        (PixelRect::new([12, 10], [100, 100]), &[(12..16, 10..16, BLUE)]),
        (PixelRect::new([40, 40], [8, 8]), &[]),
    ];
    let (mut layer, mut canvas) = (backdrop_and_corner(), Canvas::new(gpu(), [16, 16]));
    for (clip, expected) in cases {
        canvas.renderer.set_clip(clip);
        assert_image(&canvas.draw(&mut layer), &boxes([16, 16], expected), 0, clip);
    }
}

#[test]
fn a_viewport_and_a_clip_rectangle_intersect_and_the_background_fills_the_target() {
    let mut renderer = SpriteRenderer::new()
        .with_background(GREEN)
        .with_viewport(PixelRect::new([4, 4], [8, 8]))
        .with_clip(PixelRect::new([6, 0], [16, 9]));
    let expected = boxes([16, 16], &[(0..16, 0..16, GREEN), (6..12, 4..9, BLUE), (6..7, 4..7, RED)]);
    assert_image(&draw_with(&mut renderer, [16, 16], &mut backdrop_and_corner()), &expected, 0, "both");
}

#[test]
fn parallax_zoom() -> Result {
    let mut layer = shapes([Sprite::new(FrameId::SOLID).at([100.0, 100.0]).size([8.0, 8.0]).tint(RED)])
        .with_parallax([0.5, 0.5])?;
    for (zoom, turn) in [(1.0, 0.0), (2.0, 0.0), (0.5, 0.0), (1.0, 1.0), (3.0, -2.0)] {
        let camera = View::zoomed(zoom).rotation(turn).centered_on([100.0, 100.0], [200.0, 200.0])?;
        let image = draw_with(&mut SpriteRenderer::new().with_camera(camera), [200, 200], &mut layer);
        assert_filled(&cropped(&image, PixelRect::new([99, 99], [2, 2])), RED, 0, format!("zoom {zoom}, turn {turn}"));
        let hit = Picker::through(camera).pick([100.0, 100.0], &layer)?.ok_or("a miss")?;
        assert!(hit.uv.abs_diff_eq(Vec2::splat(0.5), 1e-3), "{hit:?}");
    }
    // A sky that is laid out from the top left stays there, under a camera that zooms about that corner.
    let mut sky = shapes([dot(0, BLUE)]).with_parallax([0.0, 0.0])?;
    assert_filled(
        &draw_with(&mut SpriteRenderer::new().with_camera(View::at([70.0, 9.0]).zoom(4.0)), [4, 4], &mut sky),
        BLUE,
        0,
        "the sky",
    );
    Ok(())
}

#[test]
fn a_layers_visible_bounds_allow_for_its_view_and_parallax() -> Result {
    let mut layer = shapes([]).with_parallax([0.5, 1.0])?;
    layer.set_view(View::at([7.0, 0.0]));
    let visible = layer.visible_bounds(View::at([1000.0, 1000.0]).zoom(2.0), [64.0, 32.0])?;
    assert_eq!(visible, Rect::new([507.0, 1000.0], [32.0, 16.0]));
    Ok(())
}
