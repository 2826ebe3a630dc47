//! What is drawn through a `CameraRig`, and how it takes input. Its arithmetic is tested in its own crate.

use crate::support::*;

fn through(camera: &CameraRig, size: [u32; 2], layers: impl spriggan::LendMut<spriggan::LayerSlots>) -> Image {
    let mut renderer = SpriteRenderer::new();
    renderer.set_screen(camera.screen());
    draw_with(&mut renderer, size, layers)
}

#[test]
fn pixel_art_scrolls_by_whole_units_or_by_physical_pixels() -> Result {
    let picture = distinct([24, 4]);
    // With a linear filter, a sprite that lay between pixels would show it.
    for smooth in [false, true] {
        let mut layer = showing(&picture);
        layer.set_smooth_pixels(true);
        layer.edit(0)?.set_position([0.1, 0.0]);
        let mut camera = CameraRig::from(PixelCamera::new([8, 4])).with_smooth_scrolling(smooth);
        camera.resize([24.0, 12.0], 1.0)?;
        for step in 0..20 {
            let x = f64::from(step) * 0.21;
            camera.look_at([4.0 + x, 2.0])?;
            let shift = if smooth { (x * 3.0).round() as u32 } else { 3 * x.round() as u32 };
            let expected = paint([24, 12], |x, y| pixel(&picture, (x + shift) / 3, y / 3));
            assert_image(&through(&camera, [24, 12], &mut layer), &expected, 0, format!("{smooth}, {x}"));
        }
    }
    Ok(())
}

#[test]
fn a_layer_with_parallax_lies_the_same_in_a_window_of_any_size() -> Result {
    let mut far = shapes([Sprite::rect([10.0, 2.0], [2.0, 2.0], RED)]).with_parallax([0.5, 1.0])?;
    let mut camera = CameraRig::new(Resolution::fit([16.0, 8.0]))?;
    camera.look_at([8.0 + 12.0, 4.0])?;
    for scale in [1, 2, 5] {
        let size = [16 * scale, 8 * scale];
        camera.resize(size.map(|side| side as f32), 1.0)?;
        let expected = boxes(size, &[(4 * scale..6 * scale, 2 * scale..4 * scale, RED)]);
        assert_image(&through(&camera, size, &mut far), &expected, 0, scale);
    }
    Ok(())
}

#[test]
fn a_drag_a_wheel_and_a_pinch_keep_the_world_under_them() -> Result {
    let drag =
        Script::new().move_pointer([5.0, 5.0]).wait(1).move_pointer([20.0, 30.0]).press(MouseButton::Left).wait(1);
    let drag = drag.move_pointer([45.0, 10.0]).wait(1).release(MouseButton::Left).wait(1);
    let wheel = Script::new().move_pointer([20.0, 30.0]).wait(1).scroll([0.0, 2.0]);
    let touch = |script: Script, phase, [first, second]: [[f32; 2]; 2]| {
        script.touch(0, phase, first).touch(1, phase, second).wait(1)
    };
    let pinch = touch(Script::new(), TouchPhase::Started, [[20.0, 30.0], [40.0, 30.0]]);
    let pinch = touch(pinch, TouchPhase::Moved, [[10.0, 40.0], [50.0, 40.0]]);
    let pinch = touch(pinch, TouchPhase::Ended, [[10.0, 40.0], [50.0, 40.0]]);

    for (script, expected, zoom) in [(drag, [45.0, 10.0], 1.0), (wheel, [20.0, 30.0], 1.44), (pinch, [10.0, 40.0], 2.0)]
    {
        let mut camera = CameraRig::new(Resolution::PHYSICAL)?;
        spriggan::run_headless(Window::default().size([64, 64]).script(script), 8, |frame| -> Result {
            camera.fit_window(frame)?;
            Ok(camera.pan_and_zoom(frame.input(), MouseButton::Left)?)
        })?;
        let found = camera.to_target([20.0, 30.0]);
        assert!(found.distance(expected.into()) < 1e-3 && (camera.zoom() - zoom).abs() < 1e-5, "{found}, {camera:?}");
    }
    Ok(())
}

#[test]
fn buttons_appear_at_the_first_touch_and_hold_their_keys() -> Result {
    let (mut camera, mut buttons) = (CameraRig::new(Resolution::fit([32.0, 16.0]))?, TouchButtons::new(&Atlas::new()));
    let square = Sprite::new(FrameId::SOLID).size([6.0, 6.0]).tint(RED);
    buttons.add(Key::ArrowLeft, square, Edge::BottomLeft, [4.0, -4.0])?;
    buttons.add(Key::ArrowRight, square, Edge::BottomLeft, [12.0, -4.0])?;
    assert!(buttons.add(Key::Space, square, Edge::Top, [f32::NAN, 0.0]).is_err());

    // It lands, rests, slides to just outside the other and lifts. Then comes a tap within one frame, and a touch on neither.
    let (left, right, away) = ([8.0, 32.0], [33.0, 32.0], [50.0, 20.0]);
    let script = Script::new().wait(1).touch(0, TouchPhase::Started, left).wait(2).touch(0, TouchPhase::Moved, right);
    let script = script.wait_until(4).touch(0, TouchPhase::Ended, right).wait_until(5);
    let script = script.touch(1, TouchPhase::Started, left).touch(1, TouchPhase::Ended, left).wait(1);
    let script = script.touch(2, TouchPhase::Started, away).press(Key::KeyD);
    let (mut seen, mut overlay) = (Vec::new(), SpriteRenderer::new());
    let image = spriggan::run_headless(Window::default().size([64, 48]).script(script), 7, |frame| -> Result {
        camera.fit_window(frame)?;
        let input = buttons.update(frame.input(), &camera)?;
        let left = (input.direction().x, input.was_pressed(Key::ArrowLeft), input.was_released(Key::ArrowLeft));
        seen.push((left, buttons.is_visible()));
        overlay.set_screen(camera.hud_screen());
        Ok(frame.draw(&mut overlay, &mut buttons)?)
    })?;
    let (yes, no) = (true, false);
    let expected =
        [(0.0, no, no), (-1.0, yes, no), (-1.0, no, no), (1.0, no, yes), (0.0, no, no), (0.0, yes, yes), (1.0, no, no)];
    assert_eq!(seen, Vec::from_iter(expected.into_iter().zip([no, yes, yes, yes, yes, yes, yes])));
    assert_image(&image, &boxes([64, 48], &[(2..14, 26..38, RED), (18..30, 26..38, RED)]), 0, "the buttons");
    Ok(())
}
