//! Areas, from arithmetic.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use spriggan::{ShapeError, SpriteError};

use super::*;

const SIZE: [u32; 2] = [128, 128];

#[track_caller]
fn assert_area(shape: &Shape, area: f32, share: f32) {
    let (mut layer, mut canvas, mut random) =
        (showing_shape([0.0; 2], shape), Canvas::new(gpu(), SIZE), fastrand::Rng::with_seed(1));
    for angle in [0.0, FRAC_PI_4, FRAC_PI_4, 0.5_f32.atan(), 0.01, 2.0, 4.0] {
        let position = Vec2::new(random.f32(), random.f32()) + 63.0;
        layer.edit(0).unwrap().set_position(position).set_rotation(angle);
        let found = covered(&canvas.draw(&mut layer));
        assert!((found / area - 1.0).abs() <= share, "{found} for {area}, at {position} and {angle}: {shape:?}");
    }
}

#[test]
fn each_form_covers_its_area_at_any_offset_and_angle() {
    let ring = PI * (21.5 * 21.5 - 18.5 * 18.5);
    for (shape, area) in [
        (Shape::circle(10.0), 314.2),
        (Shape::rect([100.0, 50.0]).rounded(10.0), 4914.2),
        (Shape::rect([40.0, 30.0]).corners([0.0, 10.0, 0.0, 99.0]), 1200.0 - (100.0 + 225.0) * (1.0 - PI / 4.0)),
        (Shape::rect([40.0, 30.0]).stroke(2.0, WHITE), 42.0 * 32.0 - 38.0 * 28.0),
        (Shape::circle(2.0), 4.0 * PI),
        (Shape::circle(20.0).stroke(3.0, WHITE), ring),
        (Shape::ellipse([50.0, 8.0]), 400.0 * PI),
        (Shape::capsule([-20.0, -10.0], [20.0, 20.0], 6.0), 600.0 + 36.0 * PI),
        (Shape::arc(20.0, 1.0..3.0).stroke(3.0, WHITE), ring * 2.0 / TAU),
        (Shape::arc(20.0, 3.0..-2.5).stroke(3.0, WHITE).cap(Cap::Round), ring * 5.5 / TAU + 2.25 * PI),
        (Shape::arc(40.0, 0.0..PI).fill(WHITE), 800.0 * PI),
        (Shape::line([-30.0, 0.0], [30.0, 0.0]).stroke(4.0, WHITE).cap(Cap::Square), 256.0),
        (Shape::polygon([[-40.0, -20.0], [40.0, -20.0], [0.0, 0.0], [0.0, 30.0]]), 1400.0),
    ] {
        assert_area(&shape, area, if area < 20.0 { 0.02 } else { 0.005 });
    }
}

#[test]
fn what_is_thinner_than_a_pixel_fades_and_never_vanishes() {
    assert_area(&Shape::line([-50.0, 0.0], [50.0, 0.0]).stroke(0.25, WHITE), 25.0, 0.01);
    assert_area(&Shape::polyline([[-50.0, 0.0], [0.0, 0.0], [0.0, 50.0]]).stroke(0.25, WHITE), 25.0, 0.01);
    assert_area(&Shape::rect([0.1, 100.0]), 10.0, 0.03);
    assert_area(&Shape::circle(40.0).stroke(0.2, WHITE), 16.0 * PI, 0.01);
    assert_area(&Shape::arc(50.0, 0.0..0.01).fill(WHITE), 12.5, 0.05);
    assert_area(&Shape::circle(0.3), 0.09 * PI, 0.2);
    assert_area(&Shape::ellipse([50.0, 0.2]), 10.0 * PI, 0.3);

    let line = Shape::line([0.0; 2], [100.0, 0.0]).stroke(0.25, WHITE);
    for y in [10.0, 10.3, 10.5] {
        let mut layer = showing_shape([10.0, y], &line);
        layer.set_snaps_to_pixels(true);
        assert!((covered(&draw(SIZE, &mut layer)) - 25.0).abs() < 0.5, "snapped, at {y}");
        let path = Shape::polyline([[0.0, 0.0], [70.0, 70.0]]).stroke(0.25, WHITE);
        assert!((covered(&draw(SIZE, &mut showing_shape([10.0, y], &path))) - 24.75).abs() < 0.3, "a path, at {y}");
    }
}

#[test]
fn edges_stay_one_pixel_wide_at_any_zoom() -> Result {
    let curved = Path2d::new().move_to([1.0, 0.0]).quad_to([1.0, 1.0], [0.0, 1.0]).line_to([-1.0, 0.0]).close();
    for (shape, area) in [(Shape::circle(1.0), PI), (Shape::rect([1.0, 2.0]), 2.0), (Shape::path(curved), 4.0 / 3.0)] {
        let mut layer = showing_shape([0.0; 2], &shape);
        for zoom in [0.9, 5.0, 60.0] {
            let camera = View::zoomed(zoom).centered_on([0.0; 2], [128.0; 2])?;
            let image = draw_with(&mut SpriteRenderer::new().with_camera(camera), SIZE, &mut layer);
            assert!(
                (covered(&image) / (area * zoom * zoom) - 1.0).abs() < if zoom < 1.0 { 0.1 } else { 0.005 },
                "{shape:?} at {zoom}"
            );
            let partial = image.pixels().iter().filter(|color| (1..255).contains(&color.r)).count();
            assert!(partial as f32 <= 8.2 * zoom + 6.0, "{partial} of {shape:?} at {zoom}");
        }
    }
    Ok(())
}

#[test]
fn a_detailed_path_keeps_its_area_however_small_it_is_drawn() {
    let teeth = (0..2000).map(|tooth| Vec2::from_angle(tooth as f32 * TAU / 2000.0) * [1000.0, 980.0][tooth % 2]);
    let mut layer = showing_shape([64.3, 63.9], &Shape::polygon(teeth));
    for scale in [0.05, 0.01, 0.002] {
        layer.edit(0).unwrap().set_scale(scale);
        let share = covered(&draw(SIZE, &mut layer)) / (PI * 980_000.0 * scale * scale);
        assert!((share - 1.0).abs() < 0.01, "{share} at {scale}");
    }
}

#[test]
fn a_translucent_stroke_is_no_darker_where_it_crosses_itself() {
    let knot =
        Path2d::new().move_to([10.0, 100.0]).cubic_to([200.0, 0.0], [-70.0, 0.0], [118.0, 100.0]).line_to([20.0, 60.0]);
    for join in [Join::Miter(4.0), Join::Round, Join::Bevel] {
        let image = draw(
            SIZE,
            &mut showing_shape([0.0; 2], &Shape::path(knot.clone()).stroke(14.0, WHITE.with_alpha(0.5)).join(join)),
        );
        assert_eq!(image.pixels().iter().map(|color| color.r).max(), Some(128), "{join:?}");
        assert_eq!(pixel(&image, 64, 68).r, 128, "where it crosses");
    }
}

#[test]
fn a_join_is_bevelled_past_the_mitre_limit() {
    for (degrees, tip) in [(30.0_f32, 5.0 / 15.0_f32.to_radians().sin()), (20.0, 5.0 * 10.0_f32.to_radians().sin())] {
        let arm = Vec2::from_angle((degrees / 2.0).to_radians()) * -60.0;
        let corner = Shape::polyline([arm, Vec2::ZERO, arm * Vec2::new(1.0, -1.0)]).stroke(10.0, WHITE);
        let mut layer = showing_shape([80.0, 64.5], &corner);
        assert!((layer.bounds().unwrap().max.x - 80.0 - tip).abs() < 0.01, "{degrees}");
        let image = draw(SIZE, &mut layer);
        assert_eq!((0..128).rfind(|&x| pixel(&image, x, 64).r > 0), Some((80.0 + tip) as u32), "{degrees}");
    }
}

#[test]
fn holes_dashes_and_dots_have_their_areas() {
    let square = |side: f32| [[-side, -side], [side, -side], [side, side], [-side, side]];
    let nested = Shape::path(Path2d::new().polygon(square(30.0)).polygon(square(10.0)));
    let line = Shape::line([-50.0, 0.0], [49.0, 0.0]).stroke(4.0, WHITE);
    for (shape, area) in [
        (nested.clone(), 3200.0),
        (nested.fill_rule(FillRule::NonZero), 3600.0),
        (line.clone().dashes([7.0, 3.0]), 280.0),
        (line.clone().dashes([5.0]).dash_offset(-5.0), 196.0),
        (line.dashes([0.0, 10.0]).cap(Cap::Round), 40.0 * PI),
        (Shape::circle(40.0).stroke(2.0, WHITE).dashes([4.0 * PI]), 80.0 * PI),
    ] {
        assert_area(&shape, area, 0.01);
    }
}

#[test]
fn gradients_mix_in_srgb_and_fade_without_darkening() {
    let bar = |gradient: Gradient| showing_shape([0.0; 2], &Shape::rect([999.0; 2]).fill(gradient));
    let stops = Gradient::linear([10.0, 0.0], [110.0, 0.0], [RED, BLUE]).stop(0.5, GREEN).stop(0.5, WHITE);
    for format in [GAMMA, LINEAR] {
        assert_pixels(&draw_over(BLACK, format, [128, 1], &mut bar(stops.clone())), 1, "stops", |x, _| {
            let along = ((x as f32 - 9.5) / 50.0).clamp(0.0, 2.0);
            Some(if along < 1.0 { RED.lerp(GREEN, along) } else { WHITE.lerp(BLUE, along - 1.0) })
        });
    }
    let fading = draw_over(WHITE, GAMMA, [128, 1], &mut bar(Gradient::radial([0.0, 0.5], 128.0, [RED, CLEAR])));
    assert_pixels(&fading, 1, "fading", |x, _| Some(RED.lerp(WHITE, (x as f32 + 0.5) / 128.0)));
}

#[test]
fn a_bad_shape_is_refused_and_changes_nothing() -> Result {
    let mut layer = showing_shape([20.0; 2], &Shape::circle(9.0));
    let (before, line) = (draw(SIZE, &mut layer), Shape::line([0.0; 2], [1e6, 0.0]));
    let zigzag = (0..70_000).map(|x| [x as f32, (x % 2) as f32]);
    for (shape, cause) in [
        (Shape::circle(f32::NAN), "radius is not finite"),
        (Shape::circle(-1.0), "radius is out of range"),
        (Shape::rect([1e30, 1.0]), "size is out of range"),
        (Shape::arc(1.0, 0.0..f32::INFINITY), "angle is not finite"),
        (line.clone().stroke(-1.0, RED), "width of a stroke"),
        (line.clone().fill(Gradient::linear([0.0; 2], [1.0; 2], [])), "gradient's colours"),
        (line.clone().fill(Gradient::radial([0.0; 2], 1.0, [RED; 65])), "64 stops"),
        (line.clone().dashes([0.1]), "65536 dashes"),
        (line.clone().dashes([1.0, -1.0]), "length of a dash"),
        (line.dashes([1e5]).hairline(RED), "a hairline cannot"),
        (Shape::polygon([[0.0, f32::NAN]; 3]), "point of a path"),
        (Shape::polyline(zigzag), "65536 lines and curves"),
    ] {
        for error in [layer.add_shape([0.0; 2], &shape).unwrap_err(), layer.set_shape(0, &shape).unwrap_err()] {
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
    assert_eq!(layer.len(), 1);
    let plain = layer.add(Sprite::container())?;
    assert_eq!(layer.set_shape(plain, &Shape::circle(1.0)), Err(ShapeError::NotAShape));
    assert!(matches!(
        layer.set_shape(9, &Shape::circle(1.0)),
        Err(ShapeError::Sprite(SpriteError::NoSuchIndex { .. }))
    ));

    // These have nothing to show.
    let point = [[3.0, 3.0]; 4];
    for shape in [
        Shape::circle(0.0),
        Shape::ellipse([9.0, 0.0]),
        Shape::rect([0.0; 2]),
        Shape::line(point[0], point[0]),
        Shape::arc(9.0, 1.0..1.0),
        Shape::polygon(point),
        Shape::polyline(point).dashes([1.0]),
        Shape::path(Path2d::new().cubic_to([0.0; 2], [0.0; 2], [0.0; 2])),
        Shape::path(Path2d::new().close()).stroke(1.0, RED),
        Shape::circle(0.0).stroke(0.0, RED).dashes([1.0]),
    ] {
        layer.add_shape([64.5, 64.5], &shape)?;
        assert_image(&draw(SIZE, &mut layer), &before, 0, format!("{shape:?}"));
    }
    Ok(())
}

#[test]
fn a_hairline_is_a_pixel_wide_however_it_is_stretched_and_can_be_picked() -> Result {
    for shape in [Shape::circle(60.0), Shape::ellipse([60.0, 60.01]), Shape::arc(60.0, 0.0..TAU - 0.001)] {
        let mut layer = showing_shape([64.0; 2], &shape.hairline(WHITE));
        for (stretch, length) in [(0.5, 290.65), (0.125, 245.6)] {
            layer.edit(0)?.set_stretch([1.0, stretch]);
            let found = covered(&draw(SIZE, &mut layer));
            assert!((found / length - 1.0).abs() < 0.02, "{found} at {stretch}");
        }
    }
    let layer = showing_shape([0.0; 2], &Shape::line([0.0, 2.0], [9.0, 2.0]).hairline(WHITE));
    let picks = |y| Picker::through(View::zoomed(10.0)).alpha(0.5).pick([40.0, y], &layer).unwrap().is_some();
    assert_eq!([19.4, 19.6, 20.4, 20.6].map(picks), [false, true, true, false]);
    Ok(())
}

#[test]
fn a_vast_path_keeps_its_width() {
    for reach in [3e4, 1e5, 1e6] {
        let corner = Shape::polyline([[-reach, 0.0], [reach, 0.0], [reach, reach]]).stroke(1.0, WHITE);
        let found = covered(&draw(SIZE, &mut showing_shape([64.0; 2], &corner)));
        assert!((found / 128.0 - 1.0).abs() < if reach < 1e6 { 0.01 } else { 0.1 }, "{found} at {reach}");
    }
}

#[test]
fn a_stroke_that_is_wider_than_its_curve_has_no_hole() {
    assert_area(&Shape::circle(5.0).stroke(40.0, WHITE).dashes([100.0, 1.0]).join(Join::Round), 625.0 * PI, 0.005);

    // With round joins and caps, a stroke is all that is within half of its width of the line.
    let random = &mut fastrand::Rng::with_seed(4);
    let points: Vec<_> =
        (0..150).map(|x| Vec2::new(30.0 + x as f32 * 0.4, 64.0 + random.f32() * 3.0 + (x % 40) as f32 * 0.3)).collect();
    let chart = Shape::polyline(points.clone()).stroke(24.0, WHITE).join(Join::Round).cap(Cap::Round);
    assert_pixels(&draw(SIZE, &mut showing_shape([0.0; 2], &chart)), 0, "a dense chart", |x, y| {
        let at = Vec2::new(x as f32, y as f32) + 0.5;
        let distances = points.array_windows().map(|&[from, to]| {
            at.distance(from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
        });
        let nearest = distances.fold(f32::MAX, f32::min);
        ((nearest - 12.0).abs() > 0.75).then_some(if nearest < 12.0 { WHITE } else { BLACK })
    });
}
