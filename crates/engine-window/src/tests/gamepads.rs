//! The reader of real devices is tested in browsers, by `cargo xtask web --test`.

use spriggan_engine_core::Vec2;

use super::frames;
use crate::{
    GamepadButton::{Left, RightTrigger, South},
    GamepadEvent::{Connected, Disconnected},
    Input, Key, Script,
};

#[test]
fn the_dead_zone_is_round_and_what_is_left_starts_at_zero() {
    let slant = Vec2::new(0.96, -0.28);
    for (pushed, read) in [(0.0, 0.0), (0.19, 0.0), (0.21, 0.0125), (0.6, 0.5), (1.0, 1.0), (1.4, 1.0), (f32::NAN, 0.0)]
    {
        let script = Script::new().left_stick(0, slant * pushed).right_stick(0, -slant * pushed);
        let found = frames(script, 1, |input| (input.direction(), input.gamepad(0).unwrap().right_stick()))[0];
        assert!(found.0.abs_diff_eq(slant * read, 1e-6) && found.1 == -found.0, "{pushed}: {found:?}");
    }
    for (dead_zone, read) in [(0.0, 0.75), (0.5, 0.5), (1.0, 0.0), (f32::NAN, 0.75)] {
        let mut input = Input::default();
        Script::new().left_stick(0, [0.75, 0.0]).play(0, &mut input, &mut Vec::new());
        input.set_dead_zone(dead_zone);
        assert_eq!(input.direction(), Vec2::X * read, "{dead_zone}");
    }
}

#[test]
fn direction_joins_keys_sticks_and_pads_and_is_never_longer_than_one() {
    let script = Script::new().press(Key::KeyD).left_stick(1, Vec2::X).wait(1).release(Key::KeyD).press(Left).wait(1);
    let found = frames(script.left_stick(1, Vec2::Y), 3, Input::direction);
    assert_eq!(found, [Vec2::X, Vec2::ZERO, Vec2::new(-1.0, 1.0).normalize()]);
}

#[test]
fn players_are_apart_and_unplugging_lets_go() {
    let script = Script::new().connect_gamepad(0).press_gamepad(2, South).left_stick(2, Vec2::X).wait(1);
    let script = script.disconnect_gamepad(2).wait(1).triggers(2, 0.25, 1.0);
    let found = frames(script, 3, |input| {
        let pressing = input.gamepads().map(|gamepad| (gamepad.player(), gamepad.was_pressed(South))).collect();
        let anyone = [input.is_down(South), input.was_released(South), input.was_pressed(RightTrigger)];
        (
            input.gamepad_events().to_vec(),
            pressing,
            anyone,
            input.direction().x,
            input.gamepad(2).map(|pad| pad.left_trigger()),
        )
    });
    assert_eq!(
        found,
        [
            (vec![Connected(0), Connected(2)], vec![(0, false), (2, true)], [true, false, false], 1.0, Some(0.0)),
            (vec![Disconnected(2)], vec![(0, false)], [false, true, false], 0.0, None),
            (vec![Connected(2)], vec![(0, false), (2, false)], [false, false, true], 0.0, Some(0.25)),
        ]
    );
}
