//! Where billboards land, and what colour they are.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4};

use spriggan::{Filter, Style, Turn};

use super::*;

#[test]
fn a_facing_billboard_is_a_2d_sprite_from_any_side() {
    let (atlas, picture) = (Atlas::with_sampling(Sampling::NEAREST), distinct([12, 8]));
    let frame = pack(&atlas, &picture, PixelRect::new([2, 1], [8, 6]), Turn::Clockwise);
    for (flip, rotation, yaw) in [(Flip::NONE, 0.0, 0.0), (Flip::X, FRAC_PI_2, 2.0), (Flip::Y, -FRAC_PI_2, -1.0)] {
        fn dressed<P: Default>(frame: FrameId, flip: Flip, rotation: f32) -> Sprite<P> {
            Sprite::new(frame).size([12.0, 8.0]).pivot([0.25, 1.0]).flip(flip).rotation(rotation).tint(YELLOW)
        }
        let flat = draw([SIDE; 2], &mut layer_of(&atlas, [dressed(frame, flip, rotation).at([16.0, 16.0])]));
        let mut system = system_of(&atlas, [dressed(frame, flip, rotation).at([3.0, 4.0, 5.0])]);
        system.add(square([3.0, 4.0, 5.0], 9.0, MAGENTA).visible(false)).unwrap();
        system.add(square([f64::NAN, 4.0, 5.0], 9.0, MAGENTA)).unwrap();
        let camera = deep_camera().orbiting([3.0, 4.0, 5.0], yaw, yaw / 2.0, 16.0);
        assert_image(&see(camera, system.in_scene()), &flat, 0, format!("{flip:?}"));
    }
}

/// From 60° above and 60° round, whatever is foreshortened is halved.
#[test]
fn each_orientation_is_foreshortened_as_it_should_be() -> Result {
    let [raised, turned] =
        [(0.0, FRAC_PI_3), (FRAC_PI_3, 0.0)].map(|(yaw, pitch)| flat_camera().orbiting([0.0; 3], yaw, pitch, 100.0));
    let low = flat_camera().orbiting([0.0; 3], 0.0, FRAC_PI_3 / 2.0, 100.0);
    let cases = [
        (Orientation::Facing, raised, [8, 16]),
        (Orientation::UPRIGHT, raised, [8, 8]),
        (Orientation::UPRIGHT, turned, [8, 16]),
        (Orientation::AxisLocked(Vec3::X * 3.0), raised, [16, 8]),
        (Orientation::AxisLocked(Vec3::X), turned, [8, 8]),
        (Orientation::Fixed(Quat::IDENTITY), turned, [4, 16]),
        (Orientation::Fixed(Quat::from_rotation_y(FRAC_PI_3)), turned, [8, 16]),
        (Orientation::ON_GROUND, low, [8, 8]),
    ];
    for (orientation, camera, [width, height]) in cases {
        let covered = (MIDDLE - width / 2..MIDDLE + width / 2, MIDDLE - height / 2..MIDDLE + height / 2, RED);
        let mut shared = squares([square([0.0; 3], 0.0, RED).size([8.0, 16.0])]).with_orientation(orientation)?;
        assert_image(&see(camera, shared.in_scene()), &boxes([SIDE; 2], &[covered]), 0, format!("{orientation:?}"));

        // With a picture, so that a mirror image would show.
        let picture = || showing_at(distinct([2, 2]), Sampling::NEAREST, [8.0, 16.0]);
        let mut mixed = picture().with_orientation(Orientation::AxisLocked(Vec3::ONE))?;
        mixed.set_style(0, orientation)?;
        let expected = see(camera, picture().with_orientation(orientation)?.in_scene());
        assert_image(&see(camera, mixed.in_scene()), &expected, 0, format!("its own {orientation:?}"));
    }
    Ok(())
}

#[test]
fn a_fixed_or_flat_billboard_reads_the_right_way_round() -> Result {
    let expected = see(flat_camera(), showing_at(distinct([2, 2]), Sampling::NEAREST, [16.0; 2]).in_scene());
    let overhead = flat_camera().at([0.0, 100.0, 0.0]).looking_at([0.0; 3]);
    for (orientation, camera) in
        [(Orientation::Fixed(Quat::IDENTITY), flat_camera()), (Orientation::ON_GROUND, overhead)]
    {
        let mut system = showing_at(distinct([2, 2]), Sampling::NEAREST, [16.0; 2]).with_orientation(orientation)?;
        assert_image(&see(camera, system.in_scene()), &expected, 0, format!("{orientation:?}"));
    }
    Ok(())
}

#[test]
fn blend_modes_and_opacity() -> Result {
    let texel = Color::rgba(100, 50, 0, 128);
    for (blend, expected) in [
        (Blend::Alpha, Color::rgb(85, 72, 60)),
        (Blend::Premultiplied, Color::rgb(110, 85, 60)),
        (Blend::Additive, Color::rgb(105, 93, 80)),
    ] {
        let mut system = showing_at(solid([2, 2], texel), Sampling::NEAREST, [8.0; 2]).with_blend(blend);
        system.set_opacity(0.5)?;
        let mut scene = Scene::new(flat_camera()).with_background(grey(80));
        assert_color(middle(&see_in(&mut scene, system.in_scene())), expected);
    }
    Ok(())
}

#[test]
fn light_and_fog_are_each_optional() {
    let mut scene = Scene::new(flat_camera())
        .with_ambient(Ambient::hemisphere(RED, BLACK, 1.0))
        .with_light(Light::directional(Vec3::Z, GREEN, 0.25))
        .with_fog(Fog::linear(BLUE, 0.0, 200.0));
    let mut system = squares([square([0.0; 3], 8.0, grey(200))]);
    for (lit, fogged, expected) in [
        (false, false, grey(200)),
        (true, false, Color::rgb(100, 50, 0)),
        (false, true, Color::rgb(100, 100, 228)),
        (true, true, Color::rgb(50, 25, 128)),
    ] {
        system.set_lit(lit);
        system.set_fogged(fogged);
        assert_color(middle(&see_in(&mut scene, system.in_scene())), expected);
    }
    // A glow fades away in fog, and does not take its colour.
    let mut glow = squares([square([0.0; 3], 8.0, grey(200))]).with_blend(Blend::Additive);
    assert_color(middle(&see_in(&mut scene, glow.in_scene())), grey(100));
}

#[test]
fn a_mixed_system_draws_each_style_as_a_system_of_it_would() -> Result {
    let picture = paint([4, 4], |x, y| numbered(y * 4 + x).with_alpha((x + 1) as f32 / 4.0));
    let scene = || Scene::new(flat_camera()).with_ambient(Ambient::even(YELLOW, 0.7));
    for base in [Sampling::LINEAR, Sampling::NEAREST] {
        for (filter, lit, cutoff) in
            [(Filter::Nearest, true, None), (Filter::Linear, false, Some(0.6)), (base.filter, true, Some(0.3))]
        {
            let mut alone = showing_at(picture.clone(), base.filter(filter), [24.0; 2]).with_lit(lit);
            alone.set_cutoff(cutoff)?;
            let mut mixed = showing_at(picture.clone(), base, [24.0; 2]).with_lit(!lit);
            let mut style = Style::default().lit(lit);
            (style.filter, style.cutoff) = (Some(filter).filter(|&filter| filter != base.filter), cutoff);
            mixed.set_style(0, style)?;
            let expected = see_in(&mut scene(), alone.in_scene());
            assert_image(&see_in(&mut scene(), mixed.in_scene()), &expected, 1, format!("{style:?}"));
        }
    }
    Ok(())
}

#[test]
fn a_custom_shader_is_told_the_world_position_and_the_distance() -> Result {
    let mut system = squares([square([100.0, 20.0, 7.0], 32.0, WHITE)]);
    system.set_shader(&SpriteShader::new(
        "fn fragment(in: SpriteFragment) -> vec4f {
            return vec4f(in.world_position.zy * 4.0 + vec2f(50.0, 0.0), in.view_distance, 255.0) / 255.0;
        }",
    )?);
    // From +X, so the picture's right is -Z.
    let image = see(deep_camera().orbiting([100.0, 20.0, 7.0], FRAC_PI_2, 0.0, 16.0), system.in_scene());
    assert_pixels(&image, 1, "shaded", |x, y| Some(Color::rgb(140 - 4 * x as u8, 142 - 4 * y as u8, 16)));
    Ok(())
}

#[test]
fn depth_bias_changes_what_hides_it_and_nothing_else() -> Result {
    let mut system = squares([square([2.0, 0.0, 0.0], 8.0, RED)]);
    let (alone, mut screen) = (see(deep_camera(), system.in_scene()), wall([0.0, 0.0, 2.0], [99.0; 2], BLACK));
    for (bias, is_seen) in [(0.0, false), (1.9, false), (2.1, true), (500.0, true)] {
        system.set_depth_bias(bias)?;
        let expected = if is_seen { alone.clone() } else { solid([SIDE; 2], BLACK) };
        assert_image(&see(deep_camera(), (&mut screen, system.in_scene())), &expected, 0, bias);
    }
    Ok(())
}

#[test]
fn upright_depth() {
    for lens in [Camera::perspective(0.8, 0.1, 100.0), Camera::orthographic(6.0, 0.1, 100.0)] {
        let camera = lens.orbiting([0.0, 0.5, 0.0], 0.0, FRAC_PI_4, 7.0);
        let mut system = squares([square([0.0; 3], 2.0, RED).pivot([0.5, 1.0])]);
        let whole = count(&see(camera, system.in_scene()), RED);
        let beside_wall = |system: &mut Billboards, z| {
            count(&see(camera, (wall([0.0, 0.0, z], [20.0; 2], BLUE), system.in_scene())), RED)
        };
        assert!(whole > 50 && beside_wall(&mut system, -0.5) < whole / 2);
        system.set_upright_depth(true);
        assert_eq!([-0.5, 0.5].map(|z| beside_wall(&mut system, z)), [whole, 0]);
    }
}

#[test]
fn stacked_billboards() -> Result {
    let (atlas, anchor) = (Atlas::new(), [0.3, 0.2, 0.1]);
    for (orientation, plate_cutoff, label_cutoff) in [
        (Orientation::Facing, None, None),
        (Orientation::UPRIGHT, Some(0.5), Some(0.5)),
        (Orientation::UPRIGHT, Some(0.5), None),
    ] {
        let mut plate =
            system_of(&atlas, [square(anchor, 0.0, BLUE).size([2.0, 1.0])]).with_orientation(orientation)?;
        let mut label = system_of(&atlas, [square(anchor, 0.0, RED).size([1.0, 0.5])]).with_orientation(orientation)?;
        plate.set_cutoff(plate_cutoff)?;
        label.set_cutoff(label_cutoff)?;
        label.set_order(1);
        let mut scene = Scene::new(flat_camera());
        for (distance, step) in
            [3.0, 300.0].into_iter().flat_map(|distance| (0..72u8).map(move |step| (distance, step)))
        {
            let lens = Camera::perspective(2.0 / distance, 0.1, 1000.0);
            scene.set_camera(lens.orbiting(anchor, (f32::from(step) * 5.0).to_radians(), 0.4, distance));
            let stacked = count(&see_in(&mut scene, (label.in_scene(), plate.in_scene())), RED);
            assert!(stacked > 50 && stacked == count(&see_in(&mut scene, label.in_scene()), RED), "{distance} {step}");
        }
    }
    Ok(())
}

#[test]
fn far_from_the_origin_the_picture_is_the_same_and_the_camera_uploads_no_sprite() -> Result {
    let picture_at = |origin: DVec3| -> Result<Image> {
        let atlas = Atlas::new();
        let (frame, mut random) = (atlas.add_image(distinct([4, 4]))?, fastrand::Rng::with_seed(9));
        let mut place = || origin + DVec3::from_array([(); 3].map(|()| f64::from(random.i16(-3000..3000)) / 1024.0));
        let mut system =
            system_of(&atlas, (0..40).map(|_| Sprite::new(frame).size([1.3, 0.9]).at(place()))).with_lit(true);
        let mut block = Mesh::cuboid([2.1, 1.2, 3.3]).at(place()).turned(Quat::from_rotation_y(0.4));
        let mut stage = Stage::new(deep_camera().at(place()));
        stage.scene.set_ambient(Ambient::even(WHITE, 0.4));
        stage.scene.lights_mut().push(Light::point(place(), 6.0, YELLOW, 1.0));
        stage.frame((&mut block, system.in_scene()));
        stage.scene.set_camera(deep_camera().at(origin + DVec3::new(0.375, 1.25, 5.0625)).looking_at(origin));
        assert_eq!(stage.frame((&mut block, system.in_scene())).instance_upload_bytes, 0);
        Ok(stage.image())
    };
    let near = picture_at(DVec3::ZERO)?;
    assert!(count(&near, BLACK) < 900);
    assert_image(&picture_at(DVec3::new(5e6, -5e6, 5e6))?, &near, 0, "at five million");
    Ok(())
}

#[test]
fn followers_keep_up_in_the_same_frame_whatever_the_order() -> Result {
    let mut cart = wall([0.0, 0.0, -5.0], [2.0; 2], BLUE);
    let [mut riders, mut hats, mut birds, mut beaks] =
        [RED, GREEN, YELLOW, WHITE].map(|color| squares([square([0.0; 3], 2.0, color)]));
    let rider = riders.handle(0)?;
    riders.follow(rider, cart.node(), [0.0, 2.0, 0.0])?;
    hats.follow(0, &riders.node(rider)?, [0.0, 2.0, 0.0])?;
    beaks.follow(0, &birds.node(0)?, [2.0, 0.0, 0.0])?;

    cart.node().set_position([9.0, 0.0, -5.0]);
    birds.columns_mut().positions[0] = Vec3::new(-9.0, 10.0, 0.0);
    let mut stage = Stage::new(flat_camera());
    let mut items = (hats.in_scene(), beaks.in_scene(), riders.in_scene(), birds.in_scene(), &mut cart);
    stage.frame(&mut items);
    let expected = [
        (24..26, 15..17, BLUE),
        (24..26, 13..15, RED),
        (24..26, 11..13, GREEN),
        (6..8, 5..7, YELLOW),
        (8..10, 5..7, WHITE),
    ];
    assert_image(&stage.image(), &boxes([SIDE; 2], &expected), 0, "followers");
    let still = stage.frame(&mut items);
    assert_eq!((still.upload_bytes, still.sorts), (0, 0));
    Ok(())
}

#[test]
fn flash_in_dark() -> Result {
    let dark = &mut Scene::new(flat_camera()).with_ambient(Ambient::even(WHITE, 0.1));
    let mut system = showing_at(solid([8, 8], WHITE), Sampling::NEAREST, [8.0; 2]).with_lit(true);
    system.edit(0)?.outline(Outline::new(YELLOW))?;
    let image = see_in(dark, system.in_scene());
    assert_eq!((count(&image, grey(26)), count(&image, YELLOW)), (64, 36));
    system.edit(0)?.flash(Flash::new(RED).intensity(0.5))?;
    assert_color(middle(&see_in(dark, system.in_scene())), grey(26).lerp(RED, 0.5));
    system.edit(0)?.stop_effect::<Flash>().silhouette(Silhouette::new(BLUE))?;
    assert_color(middle(&see_in(dark, system.in_scene())), BLUE);
    Ok(())
}

#[test]
fn axis_lock_tilted() -> Result {
    let (axis, camera) = (Vec3::new(0.5, 0.6, 0.6).normalize(), flat_camera());
    let right = (Vec3::X - axis * axis.x).normalize();
    let turn = Quat::from_mat3(&spriggan::glam::Mat3::from_cols(right, axis, right.cross(axis)));
    let system = |orientation| showing_at(distinct([3, 3]), Sampling::NEAREST, [20.0; 2]).with_orientation(orientation);
    let expected = see(camera, system(Orientation::Fixed(turn))?.in_scene());
    let mut styled = system(Orientation::Facing)?;
    styled.set_style(0, Orientation::AxisProjected(axis * 3.0))?;
    for mut system in [system(Orientation::AxisProjected(axis))?, styled] {
        assert_image(&see(camera, system.in_scene()), &expected, 0, "by the camera's right");
    }
    assert_ne!(see(camera, system(Orientation::AxisLocked(axis))?.in_scene()), expected);
    Ok(())
}

#[test]
fn a_multisampled_scene_blends_with_what_its_target_holds() -> Result {
    for (blend, expected) in [(Blend::Additive, Color::rgb(255, 200, 150)), (Blend::Multiply, Color::rgb(100, 39, 20))]
    {
        let (mut system, mut scene) = (
            squares([square([0.0; 3], 8.0, Color::rgb(255, 100, 50))]).with_blend(blend),
            Scene::new(flat_camera()).with_samples(4),
        );
        let image = gpu().render_image([SIDE; 2], |frame| {
            frame.clear(grey(100))?;
            frame.draw(&mut scene, system.in_scene())
        })?;
        assert_eq!((count(&image, expected), count(&image, grey(100))), (64, 960), "{blend:?}");
    }
    Ok(())
}

#[test]
fn a_sample_count_that_the_device_lacks_is_named() {
    for samples in [2, 3, 8, 16, 64] {
        let mut scene = Scene::new(flat_camera()).with_samples(samples);
        let drawn = gpu().render_image([SIDE; 2], |frame| frame.draw(&mut scene, ()));
        assert!(matches!(drawn, Err(SceneError::Gpu(spriggan::GpuError::Unsupported(_)))), "{samples}: {drawn:?}");
    }
}
