use std::f32::consts::FRAC_PI_2;

use spriggan_engine_core::{Color, Vec2};
use winit::event::{DeviceId, Ime, MouseScrollDelta};

use super::frames;
use crate::{
    Input, Key, Modifiers,
    MouseButton::Left,
    Script,
    TouchPhase::{Cancelled, Ended, Moved, Started},
    Window, WindowError, WindowEvent, run_headless,
};

/// Pressed, down and released.
fn left(input: &Input) -> [bool; 3] {
    [input.was_pressed(Left), input.is_down(Left), input.was_released(Left)]
}

const NOTHING: [bool; 3] = [false; 3];
const PRESSED: [bool; 3] = [true, true, false];
const HELD: [bool; 3] = [false, true, false];
const RELEASED: [bool; 3] = [false, false, true];

#[test]
fn opposite_keys_cancel_and_a_diagonal_is_no_faster() {
    let script = Script::new().press(Key::KeyA).press(Key::ArrowLeft).press(Key::KeyS).wait(1).press(Key::KeyW);
    let found = frames(script, 2, |input| (input.direction(), input.axis(Key::KeyW, Key::KeyS)));
    assert_eq!(found, [(Vec2::new(-1.0, 1.0).normalize(), 1.0), (Vec2::NEG_X, 0.0)]);
}

#[test]
fn a_click_between_frames_is_seen_once() {
    assert_eq!(frames(Script::new().tap(Left), 2, left), [[true, false, true], NOTHING]);
}

#[test]
fn a_repeat_is_typed_and_is_no_press() {
    let script = Script::new().press(Key::Backspace).wait(2).press(Key::Backspace);
    let found = frames(script, 4, |input| (input.was_pressed(Key::Backspace), input.was_typed(Key::Backspace)));
    assert_eq!(found, [(true, true), (false, false), (false, true), (false, false)]);
}

#[test]
fn a_drag_knows_its_start_outlasts_leaving_and_ends_with_the_focus() {
    let leaves = || WindowEvent::CursorLeft { device_id: DeviceId::dummy() };
    let script = Script::new().move_pointer([10.0, 10.0]).press(Left).move_pointer([13.0, 6.0]).event(leaves());
    let script = script.wait(1).event(WindowEvent::Focused(false)).event(leaves());
    let found =
        frames(script, 3, |input| (left(input), input.pointer(), input.pointer_delta(), input.press_position(Left)));
    let start = Some(Vec2::splat(10.0));
    assert_eq!(
        found,
        [
            (PRESSED, Some(Vec2::new(13.0, 6.0)), Vec2::new(3.0, -4.0), start),
            (RELEASED, None, Vec2::ZERO, start),
            (NOTHING, None, Vec2::ZERO, None)
        ]
    );
}

#[test]
fn a_shortcut_counts_though_its_modifier_came_up_before_the_frame() {
    let script = Script::new().press(Key::ControlLeft).tap(Key::KeyS).release(Key::ControlLeft);
    let script = script.wait(1).press(Key::ShiftRight).press(Key::ControlRight).tap(Key::KeyS);
    let found = frames(script, 2, |input| (input.was_pressed_with(Modifiers::CONTROL, Key::KeyS), input.modifiers()));
    assert_eq!(found, [(true, Modifiers::empty()), (false, Modifiers::CONTROL | Modifiers::SHIFT)]);
}

#[test]
fn a_touchpad_scrolls_as_far_at_any_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut input = Input::default();
        input.set_scale_factor(scale);
        let delta = MouseScrollDelta::PixelDelta((0.0, 80.0 * scale).into());
        input.handle(&WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: Moved });
        assert_eq!(input.wheel(), Vec2::new(0.0, 2.0));
    }
}

#[test]
fn an_input_method_composes_and_then_types() {
    let preedit = |text: &str, cursor| WindowEvent::Ime(Ime::Preedit(text.into(), cursor));
    let script = Script::new().event(preedit("にほ", Some((3, 6)))).wait(2).event(preedit("", None));
    let script = script.press(Key::ControlLeft).event(WindowEvent::Ime(Ime::Commit("日本".into())));
    let found = frames(script, 4, |input| {
        (
            input.composition().map(|composed| composed.text[composed.cursor.clone().unwrap()].to_owned()),
            input.text().to_owned(),
        )
    });
    let composing = (Some("ほ".to_owned()), String::new());
    assert_eq!(found, [composing.clone(), composing, (None, "日本".into()), (None, String::new())]);
}

#[test]
fn a_resting_finger_does_not_become_a_press() {
    let script = Script::new().touch(1, Started, [5.0, 5.0]).wait(1).touch(2, Started, [50.0, 50.0]).wait(1);
    let script = script.touch(1, Ended, [5.0, 5.0]).wait(1).touch(2, Moved, [51.0, 50.0]).wait(1);
    let script = script.touch(3, Started, [9.0, 9.0]).touch(3, Ended, [9.0, 9.0]).touch(2, Ended, [51.0, 50.0]).wait(1);
    let found = frames(script.touch(1, Started, [70.0, 5.0]), 6, |input| {
        assert_eq!(input.pointer_delta(), Vec2::ZERO);
        (left(input), input.pointer().unwrap().x)
    });
    assert_eq!(found, [(PRESSED, 5.0), (HELD, 5.0), (RELEASED, 5.0), (NOTHING, 5.0), (NOTHING, 5.0), (PRESSED, 70.0)]);
}

#[test]
fn a_cancelled_touch_is_no_click() {
    let landed = Script::new().touch(1, Started, Vec2::ONE);
    assert_eq!(frames(landed.clone().touch(1, Cancelled, Vec2::ONE), 1, left), [NOTHING]);
    assert_eq!(frames(landed.clone().wait(1).touch(1, Cancelled, Vec2::ONE), 2, left), [PRESSED, NOTHING]);
    assert_eq!(frames(landed.wait(1).event(WindowEvent::Focused(false)), 2, left), [PRESSED, NOTHING]);
}

#[test]
fn every_finger_has_its_phase_and_a_number_may_come_again() {
    let script = Script::new().touch(7, Started, [1.0, 0.0]).touch(7, Moved, [3.0, 0.0]).wait(2);
    let script = script.touch(7, Ended, [4.0, 0.0]).touch(7, Started, [9.0, 0.0]).touch(7, Cancelled, [9.0, 0.0]);
    let found = frames(script, 4, |input| {
        let seen = |touch: &crate::Touch| (touch.phase, touch.is_new, touch.start.x, touch.position.x, touch.delta.x);
        input.touches().iter().map(seen).collect::<Vec<_>>()
    });
    let last = vec![(Ended, false, 1.0, 4.0, 1.0), (Cancelled, true, 9.0, 9.0, 0.0)];
    assert_eq!(found, [vec![(Started, true, 1.0, 3.0, 2.0)], vec![(Moved, false, 1.0, 3.0, 0.0)], last, vec![]]);
}

#[test]
fn a_pinch_spreads_turns_and_pans_and_does_not_jump_when_a_finger_lands() {
    let script = Script::new().touch(1, Started, [90.0, 100.0]).wait(1).touch(2, Started, [110.0, 100.0]).wait(1);
    let script = script.touch(1, Moved, [105.0, 77.0]).touch(2, Moved, [105.0, 137.0]).wait(1);
    let found = frames(script.touch(3, Started, [0.0, 107.0]), 4, |input| {
        input.pinch().map(|pinch| (pinch.center.to_array(), pinch.pan.to_array(), pinch.zoom, pinch.rotation))
    });
    let still = |center| Some((center, [0.0; 2], 1.0, 0.0));
    assert_eq!(
        found,
        [None, still([100.0; 2]), Some(([105.0, 107.0], [5.0, 7.0], 3.0, FRAC_PI_2)), still([70.0, 107.0])]
    );
}

#[test]
fn a_touchpad_pinches_about_the_pointer() {
    let pinch = |delta| WindowEvent::PinchGesture { device_id: DeviceId::dummy(), delta, phase: Moved };
    let script = Script::new().move_pointer([3.0, 4.0]).event(pinch(0.5)).event(pinch(f64::NAN)).event(pinch(1.0));
    let found = frames(script, 2, |input| input.pinch().map(|pinch| (pinch.center, pinch.zoom)));
    assert_eq!(found, [Some((Vec2::new(3.0, 4.0), 3.0)), None]);
}

#[test]
fn a_headless_run_plays_its_script_and_input_can_be_kept_across_other_calls() -> Result<(), WindowError> {
    let dropped = WindowEvent::DroppedFile("hero.png".into());
    let script = Script::new().wait(2).tap(Key::KeyP).event(dropped.clone()).wait(2).type_text("ok").tap(Key::Escape);
    let mut log = Vec::new();
    let picture = run_headless(Window::default().size([1, 1]).fullscreen(true).script(script), 99, |frame| {
        let (input, events) = (frame.input(), frame.events());
        if input.was_pressed(Key::KeyP) {
            frame.set_time_scale(0.0);
            frame.set_fullscreen(false);
        }
        if input.was_pressed(Key::Escape) {
            frame.exit();
        }
        frame.clear(if input.text() == "ok" { Color::hex(0xff0000) } else { Color::WHITE })?;
        log.push((frame.tick().delta.is_zero(), frame.is_fullscreen(), events.contains(&dropped)));
        Ok::<_, WindowError>(())
    })?;
    let (before, after) = ((false, true, false), (true, false, false));
    assert_eq!(log, [before, before, (false, false, true), after, after]);
    assert_eq!(picture.pixel([0, 0]), Some(Color::hex(0xff0000)));
    Ok(())
}

#[test]
fn typing_and_erasing_keep_their_order_within_a_frame() {
    let script = Script::new().type_text("x").tap(Key::Backspace).wait(1).tap(Key::Backspace).tap(Key::Backspace);
    let script = script.type_text("é").wait(1).compose("に").tap(Key::Backspace);
    let mut field = "abc".to_owned();
    let found = frames(script, 3, |input| {
        input.type_into(&mut field);
        field.clone()
    });
    assert_eq!(found, ["abc", "aé", "aé"]);
}

#[test]
fn senseless_positions_and_cursors_are_passed_over() {
    let script = Script::new().touch(1, Started, [1.0, 1.0]).touch(2, Started, [3.0, 1.0]).touch(3, Started, Vec2::NAN);
    let script = script.touch(1, Moved, Vec2::NAN).event(WindowEvent::Ime(Ime::Preedit("に".into(), Some((1, 99)))));
    let found = frames(script, 1, |input| {
        (input.pointer(), input.pinch().map(|pinch| pinch.center), input.composition().unwrap().cursor.clone())
    });
    assert_eq!(found, [(Some(Vec2::ONE), Some(Vec2::new(2.0, 1.0)), None)]);
}
