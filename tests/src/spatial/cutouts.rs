use super::*;

/// Red at five alphas, four pixels each, from x = 6.
fn ramp() -> Billboards {
    let picture = row(&[0, 64, 127, 128, 255].map(|alpha| Color::rgba(255, 0, 0, alpha)));
    showing_at(picture, Sampling::NEAREST, [20.0, 32.0])
}

fn steps(image: &Image) -> [Color; 5] {
    [7, 11, 15, 19, 23].map(|x| pixel(image, x, MIDDLE))
}

#[test]
fn a_cutout_is_solid_from_its_cutoff_and_hides_what_is_behind() -> Result {
    let mut cutout = ramp().with_cutoff(128.0 / 255.0)?;
    let mut behind = squares([square([0.0, 0.0, -1.0], 32.0, BLUE)]);
    let mut stage = Stage::new(flat_camera());
    assert_eq!(stage.frame(cutout.in_scene()).sorts, 0);
    stage.frame((cutout.in_scene(), behind.in_scene()));
    assert_eq!(steps(&stage.image()), [BLUE, BLUE, BLUE, RED, RED]);

    cutout.set_cutoff(0.0)?;
    stage.frame((cutout.in_scene(), behind.in_scene()));
    assert_eq!(steps(&stage.image()), [BLUE, RED, RED, RED, RED]);
    Ok(())
}

#[test]
fn tint_and_opacity_fade_a_cutout_and_leave_its_shape() -> Result {
    for fog in [None, Some(Fog::linear(MAGENTA, 500.0, 600.0))] {
        let mut cutout = ramp().with_cutoff(0.5)?;
        cutout.set_opacity(0.5)?;
        cutout.edit(0)?.set_opacity(0.4);
        let faded = Color::rgb(51, 0, 0);
        let image = see_in(&mut Scene::new(flat_camera()).with_fog(fog), cutout.in_scene());
        assert_eq!(steps(&image), [BLACK, BLACK, BLACK, faded, faded], "{fog:?}");
    }
    Ok(())
}

#[test]
fn cutoff_and_opacity_change_with_no_new_pipeline() -> Result {
    let (mut stage, mut cutout) = (Stage::new(flat_camera()), ramp().with_cutoff(0.5)?);
    let mut frame_at = |cutoff, opacity, lit| {
        cutout.set_cutoff(cutoff).and(cutout.set_opacity(opacity)).unwrap();
        cutout.set_lit(lit);
        let allocations = heap::allocations_outside_wgpu(|| _ = stage.frame(cutout.in_scene()));
        (allocations.len(), steps(&stage.image())[1])
    };
    (1..8u8).for_each(|warm_up| _ = frame_at(0.5, f32::from(warm_up) / 8.0, false));
    assert_eq!(frame_at(0.2, 0.8, false), (0, Color::rgb(204, 0, 0)));
    // Composing a shader allocates, which is how a new pipeline would show.
    assert!(frame_at(0.2, 0.8, true).0 > 0);
    Ok(())
}

#[test]
fn alpha_to_coverage_smooths_only_where_there_are_samples() -> Result {
    // Each is just under a whole number of samples, where rounding up and rounding to the nearest agree.
    let alphas = [0, 62, 126, 190, 255];
    let picture = row(&alphas.map(|alpha| Color::rgba(255, 0, 0, alpha)));
    let mut cutout = showing_at(picture, Sampling::NEAREST, [20.0, 32.0]).with_cutoff(0.5)?;
    cutout.set_alpha_to_coverage(true);
    let mut behind = squares([square([0.0, 0.0, -1.0], 32.0, BLUE)]);
    assert_eq!(steps(&see(flat_camera(), (cutout.in_scene(), behind.in_scene()))), [BLUE, BLUE, BLUE, RED, RED]);

    let image = see_in(&mut Scene::new(flat_camera()).with_samples(4), (cutout.in_scene(), behind.in_scene()));
    // A driver may dither, so each step is averaged.
    for (x, alpha) in (6..).step_by(4).zip(alphas.map(u32::from)) {
        let step = cropped(&image, PixelRect::new([x, 0], [4, SIDE]));
        let red = step.pixels().iter().map(|color| u32::from(color.r)).sum::<u32>() / (4 * SIDE);
        assert!(red.abs_diff(alpha) <= 16, "alpha {alpha} covers {red}");
        assert!(step.pixels().iter().all(|color| color.a == 255 && color.r.abs_diff(255 - color.b) <= 1));
    }
    Ok(())
}

#[test]
fn cutout_mip_coverage() -> Result {
    let mut random = fastrand::Rng::with_seed(7);
    let noise = paint([64, 64], |_, _| if random.f32() < 0.3 { WHITE } else { CLEAR });
    let fence = paint([64, 64], |x, _| if x % 4 == 0 { WHITE } else { CLEAR });
    for (picture, side) in [(&noise, 16.0), (&noise, 8.0), (&fence, 16.0)] {
        let mut cutout = showing_at(picture.clone(), Sampling::LINEAR.mipmaps(true), [side; 2]).with_cutoff(0.5)?;
        let share = count(&see(flat_camera(), cutout.in_scene()), WHITE) as f32 / (side * side);
        assert!((0.2..=0.4).contains(&share), "{share} of it is left at {side} px");
    }
    Ok(())
}

#[test]
fn cutout_fade() -> Result {
    let (red, green) = (square([0.0, 0.0, 2.0], 8.0, RED).opacity(0.02), square([0.0, 0.0, 1.0], 8.0, GREEN));
    let cut = |billboards: &[Billboard]| squares(billboards.iter().copied()).with_cutoff(0.5);
    for pair in [[red, green], [green, red]] {
        assert_color(middle(&see(flat_camera(), cut(&pair)?.in_scene())), GREEN.lerp(RED, 0.02));
        assert_color(
            middle(&see(flat_camera(), (cut(&pair[..1])?.in_scene(), cut(&pair[1..])?.in_scene()))),
            GREEN.lerp(RED, 0.02),
        );
    }
    let (near, far) = (red.opacity(0.5), square([0.0; 3], 8.0, BLUE).opacity(0.5));
    assert_color(middle(&see(flat_camera(), cut(&[near, far])?.in_scene())), Color::rgb(128, 0, 64));
    assert_color(middle(&see(flat_camera(), cut(&[near, green, far])?.in_scene())), Color::rgb(128, 127, 0));
    Ok(())
}

#[test]
fn a_cut_out_fades_smoothly_under_alpha_to_coverage() -> Result {
    let mut pair =
        squares([square([0.0, 0.0, 2.0], 8.0, RED).opacity(0.3), square([0.0; 3], 8.0, BLUE)]).with_cutoff(0.5)?;
    pair.set_alpha_to_coverage(true);
    let mut scene = Scene::new(flat_camera()).with_samples(4);
    assert_color(
        middle(&gpu().render_image([SIDE; 2], |frame| frame.draw(&mut scene, pair.in_scene()))?),
        BLUE.lerp(RED, 0.3),
    );
    Ok(())
}

#[test]
fn mipmaps_keep_the_coverage_at_any_cutoff() -> Result {
    let mut random = fastrand::Rng::with_seed(6);
    let soft = paint([256, 256], |_, _| Color { a: random.u8(..), ..WHITE });
    let leafy = paint([256, 256], |_, _| if random.u8(..10) < 3 { WHITE } else { CLEAR });
    for (picture, cutoff) in
        [&soft, &leafy].into_iter().flat_map(|picture| [0.15, 0.5, 0.85].map(|cutoff| (picture, cutoff)))
    {
        let expected =
            picture.pixels().iter().filter(|color| f32::from(color.a) >= cutoff * 255.0).count() as f32 / 65_536.0;
        for side in [32.0, 23.0] {
            let mut system =
                showing_at(picture.clone(), Sampling::LINEAR.mipmaps(true), [side; 2]).with_cutoff(cutoff)?;
            let mut layer = showing(picture).with_sampling(Sampling::LINEAR.mipmaps(true));
            layer.edit(0)?.set_size([side; 2]);
            layer.enable_z_order(ZOrder::Cutout(cutoff))?;
            for image in [see(flat_camera(), system.in_scene()), draw([SIDE; 2], &mut layer)] {
                let covered = (image.pixels().len() - count(&image, BLACK)) as f32 / (side * side);
                assert!((covered - expected).abs() < 0.06, "{covered} and not {expected}, at {cutoff} and {side} px");
            }
        }
    }
    Ok(())
}
