use std::f32::consts::FRAC_PI_2;

use spriggan::{DrawError, PassInfo};

use super::*;

#[test]
fn a_camera_centres_zooms_turns_and_follows_its_parent() -> Result {
    let mut stage = Stage::new(gpu(), [8, 8]);
    speck(101.0, 50.0, RED).spawn(&mut stage.world);
    let player = stage.world.spawn((Position::new(100.0, 50.0), Scale::new(-3.0, 3.0)));
    stage.world.insert(stage.camera, (Position::default(), Parent(player), Camera2d::zoomed(2.0)))?;
    assert_image(&stage.image(), &boxes([8, 8], &[(6..8, 4..6, RED)]), 0, "zoomed");
    assert_eq!(stage.renderer.screen(stage.camera).ok_or("it drew")?.to_world([6.0, 4.0])?, Vec2::new(101.0, 50.0));

    stage.world.insert_one(player, Rotation(FRAC_PI_2))?;
    assert_image(&stage.image(), &boxes([8, 8], &[(4..6, 0..2, RED)]), 0, "turned");
    Ok(())
}

#[test]
fn camera_faults_are_reported() -> Result {
    let mut stage = Stage::new(gpu(), [2, 1]);
    let (first, world) = (stage.camera, &mut stage.world);
    speck(0.0, 0.0, RED).spawn(world);
    let second = CameraBundle::default().with(Position::new(0.0, 0.5)).spawn(world);
    let (active, inactive) = (Camera2d::default(), Camera2d::default().active(false));
    let cases = [
        (active.clone(), active.clone(), vec![Fault::DoubledCamera { first, second }], [RED, BLACK]),
        (active.clone(), active.clone().order(1), vec![], [RED, RED]),
        (inactive.clone(), active.clone(), vec![], [BLACK, RED]),
        (inactive.clone(), inactive.clone(), vec![Fault::NoCamera], [RED, BLACK]),
        (Camera2d::zoomed(0.0), inactive.clone(), vec![Fault::InvalidCamera(first)], [BLACK; 2]),
        (
            active.clone().viewport(PixelRect::new([0, 0], [0, 1])),
            inactive,
            vec![Fault::ZeroSizedCamera(first)],
            [BLACK; 2],
        ),
        (active.clone(), active.texture("none", [0, 9]), vec![Fault::ZeroSizedCamera(second)], [RED, BLACK]),
    ];
    for (number, (one, other, faults, colors)) in cases.into_iter().enumerate() {
        stage.world.insert_one(first, one)?;
        stage.world.insert_one(second, other)?;
        assert_image(&stage.image(), &row(&colors), 0, number);
        assert_eq!(stage.renderer.faults(), faults, "case {number}");
    }
    stage.target = RenderTexture::new([0, 0]);
    stage.frame();
    assert_eq!((stage.renderer.faults(), stage.renderer.stats().cameras), (&[Fault::ZeroSizedCamera(first)][..], 0));
    Ok(())
}

#[test]
fn cameras_have_their_own_viewports_backgrounds_and_layers() -> Result {
    let mut stage = Stage::new(gpu(), [8, 2]);
    let world = &mut stage.world;
    speck(0.0, 0.0, RED).spawn(world);
    speck(50.0, 0.0, GREEN).spawn(world);
    speck(51.0, 1.0, MAGENTA).with(RenderOrder::layer(1)).spawn(world);
    speck(4.0, 0.0, MAGENTA).with(Size::new(2.0, 2.0)).spawn(world);
    let inset = Camera2d::default().viewport(PixelRect::new([4, 0], [2, 2])).background(BLUE).layers(0..=0).order(1);
    CameraBundle::new(inset).with(Position::new(51.0, 1.0)).spawn(world);

    let expected = boxes([8, 2], &[(0..1, 0..1, RED), (4..6, 0..2, BLUE), (4..5, 0..1, GREEN)]);
    assert_image(&stage.image(), &expected, 0, "an inset");
    let (frame, WorldStats { sprites, cameras, views, .. }) = (stage.frame(), stage.renderer.stats());
    assert_eq!((sprites, cameras, views.candidates, views.visible, views.culled), (4, 2, 7, 3, 4));
    assert_eq!((frame.draw_calls, frame.submits), (3, 1));

    let host = HostPass::new(gpu(), PassInfo::new([8, 2], GAMMA));
    let encoder = host.prepare(|frame| stage.renderer.prepare(frame, &host.info, &mut stage.world));
    assert_image(&host.render(encoder, BLACK, |pass| stage.renderer.render(pass)), &expected, 0, "in a host's pass");
    Ok(())
}

#[test]
fn a_cameras_texture_shows_in_the_same_frame_and_goes_with_it() -> Result {
    let mut stage = Stage::new(&private_gpu(), [4, 2]);
    let world = &mut stage.world;
    let subject = speck(50.0, 0.0, RED).spawn(world);
    let lens = Camera2d::default().texture("monitor", [2, 2]).background(BLUE).order(9);
    let spy = CameraBundle::new(lens.clone()).with(Position::new(51.0, 1.0)).spawn(world);
    let monitor = speck(1.0, 0.0, WHITE).with(Texture::new("monitor")).spawn(world);
    for color in [RED, GREEN] {
        stage.world.insert_one(subject, Tint(color))?;
        assert_image(&stage.image(), &boxes([4, 2], &[(1..3, 0..2, BLUE), (1..2, 0..1, color)]), 0, "live");
    }
    let seen = stage.gpu.read_image(stage.renderer.render_texture("monitor").ok_or("it has one")?)?;
    assert_eq!(seen.pixels(), [GREEN, BLUE, BLUE, BLUE]);
    assert_eq!(stage.renderer.textures().stats().replacements, 1);

    stage.world.insert_one(spy, lens.clone().active(false))?;
    stage.world.insert_one(subject, Tint(MAGENTA))?;
    assert_eq!(pixel(&stage.image(), 1, 0), GREEN, "an inactive camera leaves its last picture");

    stage.world.insert(spy, (lens, Position::new(1.0, 1.0)))?;
    let drawn = stage.gpu.render(&stage.target, |frame| frame.draw(&mut stage.renderer, &mut stage.world));
    assert!(matches!(drawn, Err(DrawError::Feedback)));

    stage.world.despawn(spy)?;
    stage.world.despawn(monitor)?;
    stage.frame();
    assert!(stage.renderer.render_texture("monitor").is_none() && stage.renderer.textures().stats().resident == 0);
    Ok(())
}
