//! Each kind of light, and each of its settings, by arithmetic.

use std::f32::consts::{FRAC_PI_2, PI};

use spriggan::LightKind;

use super::*;

#[test]
fn white_ambient_light_changes_no_pixel_and_no_light_leaves_black() {
    let mut picture = showing(&paint(SIZE, |x, y| numbered(64 * y + x).with_alpha(x as f32 / 63.0)));
    for format in [GAMMA, LINEAR] {
        let day = lights_of([Light2d::ambient(WHITE)], []);
        let plain = draw_over(BLUE, format, SIZE, &mut picture);
        assert_image(&draw_over(BLUE, format, SIZE, day.on(&mut picture)), &plain, 1, format!("{format:?}"));
    }
    assert_filled(&lit(&Lights::new(), &mut picture), BLACK, 0, "no light");
}

#[test]
fn a_point_light_fades_by_its_falloff_in_linear_light() {
    for (format, falloff) in [(GAMMA, 3.0), (LINEAR, 3.0), (GAMMA, 1.0)] {
        let lights =
            lights_of([Light2d::point([20.0, 20.0], 30.0).falloff(falloff).color(grey(188)).intensity(1.5)], []);
        let image = draw_over(BLACK, format, SIZE, lights.on(floor()));
        assert_pixels(&image, 1, format!("{format:?}, {falloff}"), |x, y| {
            let away = center(x, y).distance(Vec2::splat(20.0));
            (!(28.5..30.0).contains(&away))
                .then(|| shade(0.5029 * 1.5 * (1.0 - away * away / 900.0).max(0.0).powf(falloff)))
        });
    }
}

#[test]
fn a_thousand_faint_lights_equal_one() {
    let light = Light2d::point([30.0, 22.0], 45.0);
    let one = lit(&lights_of([light.intensity(0.5)], []), floor());
    assert_light(&one, [30, 22], 0.5, "the middle");
    assert_image(&lit(&lights_of([light.intensity(0.0005); 1000], []), floor()), &one, 1, "a thousand");
}

#[test]
fn very_many_large_lights_get_larger_cells_and_the_same_sum() {
    let light = Light2d::point([200.0, 140.0], 300.0);
    let dots =
        || shapes((0..16).map(|number| Sprite::rect([33.0 * number as f32, 19.0 * number as f32], [3.0; 2], WHITE)));
    let [one, many] = [vec![light], vec![light.intensity(1.0 / 1024.0); 1024]]
        .map(|lights| draw([512, 320], lights_of(lights, []).on(dots())));
    assert_image(&many, &one, 1, "1,024 lights");
}

#[test]
fn a_spot_light_fades_between_its_two_angles() {
    let mut spot = Light2d::spot([32.0, 4.0], 400.0, FRAC_PI_2).falloff(0.0).rotation(FRAC_PI_2);
    spot.kind = LightKind::Spot { angle: FRAC_PI_2, inner_angle: 0.6 };
    assert_pixels(&lit(&lights_of([spot], []), floor()), 1, "a cone that points down", |x, y| {
        let cosine = (center(x, y) - spot.position).normalize().y;
        let inside = ((cosine - (PI / 4.0).cos()) / (0.3f32.cos() - (PI / 4.0).cos())).clamp(0.0, 1.0);
        Some(shade(inside * inside * (3.0 - 2.0 * inside)))
    });
}

#[test]
fn a_picture_turns_with_its_light_and_that_of_the_sun_repeats() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let picture =
        atlas.add_image(paint([2, 2], |x, y| [RED, GREEN, BLUE, WHITE.with_alpha(0.5)][(2 * y + x) as usize]))?;
    let mut lights = Lights::with_atlas(&atlas);
    let lamp = lights.add(Light2d::point([32.0, 24.0], 20.0).falloff(0.0).picture(picture))?;
    let quarters =
        |lights: &Lights| [[27, 19], [37, 19], [27, 29], [37, 29]].map(|[x, y]| pixel(&lit(lights, floor()), x, y));
    let is_near =
        |found: [Color; 4], expected: [Color; 4]| found.into_iter().zip(expected).all(|(a, b)| difference(a, b) <= 1);
    assert!(is_near(quarters(&lights), [RED, GREEN, BLUE, shade(0.5)]));
    lights.edit(lamp, |lamp| lamp.rotation = FRAC_PI_2)?;
    assert!(is_near(quarters(&lights), [BLUE, RED, shade(0.5), GREEN]));
    assert_eq!(lights.light_at([37.0, 19.0], 1)?, [1.0, 0.0, 0.0]);

    lights.set(lamp, Light2d::directional(Vec2::X).at([8.0, 8.0]).range(8.0).picture(picture))?;
    let sunlit = lit(&lights, floor());
    assert_pixels(&sunlit, 1, "clouds", |x, y| {
        Some([RED, GREEN, BLUE, shade(0.5)][(y / 8 % 2 * 2 + x / 8 % 2) as usize])
    });
    atlas.remove_image(picture)?;
    assert_filled(&lit(&lights, floor()), BLACK, 0, "a picture that has gone");
    Ok(())
}

#[test]
fn masks_choose_the_lights_and_a_sprite_can_be_unlit() -> Result {
    let lights = lights_of(
        [even([0.0; 2]).color(RED), even([0.0; 2]).color(GREEN).mask(10), Light2d::ambient(BLUE).mask(4)],
        [],
    );
    let mut dots = shapes((0..4).map(|x| dot(x, WHITE)));
    let group = dots.spawn_group([0.0; 2], [dot(4, WHITE), dot(5, WHITE)])?;
    dots.set_lighting(Lighting::LIT.mask(2));
    dots.set_sprite_lighting(1, Lighting::LIT)?;
    dots.set_sprite_lighting(2, Lighting::LIT.mask(5))?;
    dots.set_sprite_lighting(3, Lighting::LIT.mask(0))?;
    dots.set_sprite_lighting(group, Lighting::UNLIT)?;
    dots.set_sprite_lighting(dots.len() - 1, Lighting::LIT)?;
    assert_eq!((dots.sprite_lighting(0)?, dots.sprite_lighting(group)?), (None, Some(Lighting::UNLIT)));
    assert_image(&draw([6, 1], lights.on(&mut dots)), &row(&[GREEN, RED, MAGENTA, BLACK, WHITE, RED]), 0, "masks");

    let mut sky = floor();
    sky.set_lighting(Lighting::UNLIT);
    assert_filled(&lit(&lights, &mut sky), WHITE, 0, "an unlit layer");
    Ok(())
}

#[test]
fn bands_on_a_pixel_grid_follow_the_world_at_any_zoom() -> Result {
    let mut lights = lights_of([Light2d::point([9.0, 7.0], 12.0).falloff(2.0)], []);
    lights.set_bands(4)?;
    lights.set_pixel_grid(2.0)?;
    let mut renderer = SpriteRenderer::new().with_camera(View::at([-1.0, -3.0]).zoom(3.0));
    let image = draw_with(&mut renderer, SIZE, lights.on(floor()));
    assert_pixels(&image, 1, "squares of two units", |x, y| {
        let square = ((center(x, y) / 3.0 - Vec2::new(1.0, 3.0)) / 2.0).floor() * 2.0 + 1.0;
        let seen = (1.0 - square.distance_squared(Vec2::new(9.0, 7.0)) / 144.0).max(0.0) * 4.0;
        ((seen.fract() - 0.5).abs() > 0.01).then(|| shade((seen.round() / 4.0).powi(2)))
    });
    Ok(())
}

#[test]
fn mistakes_are_refused_and_change_nothing() -> Result {
    let (mut lights, good) = (Lights::new(), Light2d::point([0.0; 2], 9.0));
    let id = lights.add(good)?;
    let foreign = Atlas::new().add_image(solid([1, 1], RED))?;
    for (bad, error) in [
        (good.at([f32::NAN, 0.0]), LightError::NotFinite("light's position")),
        (good.at([1e30, 0.0]), LightError::OutOfRange("light's position")),
        (good.range(-1.0), LightError::OutOfRange("light's range")),
        (good.intensity(f32::INFINITY), LightError::NotFinite("light's intensity")),
        (good.shadows(Shadows::Soft(-1.0)), LightError::OutOfRange("softness of the light's shadows")),
        (Light2d::spot([0.0; 2], 9.0, 7.0), LightError::OutOfRange("spot light's angle in radians")),
        (good.picture(foreign), LightError::NoAtlas),
    ] {
        assert_eq!((lights.add(bad), lights.set(id, bad)), (Err(error.clone()), Err(error)));
    }
    assert_eq!((lights.len(), lights.get(id)), (1, Ok(good)));
    assert!(matches!(Lights::with_atlas(&Atlas::new()).add(good.picture(foreign)), Err(LightError::Atlas(_))));
    for bad in [
        Occluder::circle([0.0; 2], -1.0),
        Occluder::polygon([[0.0, 0.0], [1.0, f32::NAN], [1.0, 1.0]]),
        Occluder::circle([0.0; 2], 1.0).height(f32::NAN),
    ] {
        assert!(lights.add_occluder(bad).is_err());
    }
    assert!(
        lights.set_bands(0).is_err()
            && lights.set_pixel_grid(0.0).is_err()
            && lights.set_view(View::zoomed(0.0)).is_err()
    );
    assert_eq!(Lights::new().get(id), Err(LightError::ForeignId));
    lights.remove(id)?;
    lights.add(good)?;
    assert_eq!(lights.get(id), Err(LightError::Removed));
    Ok(())
}

#[test]
fn the_oddest_lights_and_occluders_still_draw() {
    let soft = |light: Light2d| light.shadows(Shadows::Soft(1e15));
    let lights = [
        Light2d::point([3.0; 2], 0.0),
        Light2d::point([8.5; 2], 1e-30),
        Light2d::point([1e15, -1e15], 1e15),
        Light2d::spot([20.0; 2], 1e15, 0.0).height(0.0),
        Light2d::directional([0.0; 2]).range(0.0),
        Light2d::directional([1.0; 2]).range(1e15).height(1e15),
    ];
    let occluders = [
        Occluder::circle([20.0; 2], 0.0),
        Occluder::circle([20.0; 2], 1e15),
        Occluder::polygon([[0.0; 2]; 0]),
        Occluder::polygon([[20.0; 2]; 3]),
        Occluder::polyline([[-1e15, 20.0], [1e15, 20.0]]).height(0.0),
        Occluder::polygon([[0.0, 0.0], [40.0, 40.0], [40.0, 0.0], [0.0, 40.0]]),
    ];
    let lights =
        lights_of(lights.into_iter().flat_map(|light| [light, soft(light), light.shadows(Shadows::Hard)]), occluders);
    // The two suns that cast no shadow are enough to fill it, unless something is NaN.
    assert_filled(&lit(&lights, floor()), WHITE, 0, "odd lights");
    assert!(lights.brightness_at([20.0; 2]).is_ok_and(f32::is_finite));
}
