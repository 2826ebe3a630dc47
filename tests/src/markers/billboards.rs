use super::*;

/// It sees a right angle, so at a distance of 24, one unit is one pixel.
fn camera(distance: f64) -> Camera {
    Camera::perspective(std::f32::consts::FRAC_PI_2, 0.01, 1e5).at([0.0, 0.0, distance])
}

fn seen(camera: Camera, system: &mut Billboards) -> Result<Image> {
    let mut scene = Scene::new(camera).with_background(Color::BLACK);
    Ok(gpu().render_image(SIZE, |frame| frame.draw(&mut scene, system.in_scene()))?)
}

#[test]
fn a_billboard_keeps_its_size_at_any_distance() -> Result {
    let limited = ScreenSize::WORLD.at_least(4.0).at_most(20.0);
    for (rule, halves) in [(ScreenSize::FIXED, [4, 4, 4, 4]), (limited, [10, 8, 2, 4])] {
        let mut system = Billboards::new(&Atlas::new());
        system.add(Sprite::new(FrameId::SOLID).size([8.0, 4.0]).tint(RED))?;
        system.set_screen_size(rule.offset([-5.0, 7.0]))?;
        let cameras =
            [camera(0.5), camera(12.0), camera(5000.0), Camera::orthographic(48.0, 0.1, 99.0).at([0.0, 0.0, 9.0])];
        for (camera, half) in cameras.into_iter().zip(halves) {
            let (image, what) = (seen(camera, &mut system)?, format!("{rule:?}, {camera:?}"));
            assert_image(&image, &boxes(SIZE, &[(27 - half..27 + half, 31 - half / 2..31 + half / 2, RED)]), 0, &what);
            let viewpoint = camera.viewpoint(SIZE)?;
            assert_picked_as_drawn(
                &image,
                |at| BillboardPicker::through(&viewpoint).pick(at, &system).unwrap().is_some(),
                &what,
            );
            for (x, is_hit) in [(27 - half, true), (26 - half, false)] {
                let hit = ScenePicker::new().pick(gpu(), &viewpoint, [x as f32 + 0.5, 31.5], system.in_scene())?;
                assert_eq!(hit.is_some(), is_hit, "{what}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_fixed_label_shows_each_pixel_as_one() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let label = Label::new(&Font::builtin(&atlas)?, "Inn").pivot([0.5, 1.0]);
    let mut flat = Layer::new(&atlas);
    flat.spawn_label([32.0, 20.0], label.clone())?;

    let mut names = Billboards::new(&atlas);
    names.set_screen_size(ScreenSize::FIXED.offset([0.0, -4.0]))?;
    names.set_pixels_per_unit(32.0)?;
    names.spawn_label([0.0, 0.0, 0.0], label)?;
    for distance in [1.5, 384.0] {
        assert_image(&seen(camera(distance), &mut names)?, &draw(SIZE, &mut flat), 1, distance);
    }
    Ok(())
}

#[test]
fn culling_keeps_the_billboards_that_reach_in_from_outside() -> Result {
    let (mut rng, mut system) = (fastrand::Rng::with_seed(4), Billboards::new(&Atlas::new()));
    for number in 0..300 {
        let (across, depth) = (DVec2::new(rng.f64(), rng.f64()) * 12.0 - 6.0, 10.0_f64.powf(rng.f64() * 4.0));
        system.add(
            Sprite::new(FrameId::SOLID).at((across * depth).extend(-depth)).size([12.0; 2]).tint(numbered(number + 1)),
        )?;
    }
    system.set_screen_size(ScreenSize::FIXED.offset([25.0, -14.0]))?;
    system.set_culling(Culling::Never);
    let whole = seen(camera(0.0), &mut system)?;
    assert!(whole.pixels().iter().filter(|&&color| color != Color::BLACK).count() > 500);
    system.set_culling(Culling::Always);
    assert_image(&seen(camera(0.0), &mut system)?, &whole, 0, "culled");
    Ok(())
}
