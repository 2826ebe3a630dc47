use std::{iter, time::Duration};

use spriggan_engine_core::Tick;

use super::frames;
use crate::{Button, FixedStep, Input, Key, MouseButton, Script, TouchPhase, Window, WindowError, run_headless};

fn steps_of(fixed: &mut FixedStep, tick: impl Into<Tick>) -> usize {
    fixed.advance(tick, &Input::default());
    iter::from_fn(|| fixed.next_step().map(drop)).count()
}

#[test]
fn steps_and_the_fraction_account_for_all_the_time() {
    let (mut random, step) = (fastrand::Rng::with_seed(1), Duration::from_millis(7));
    let (mut fixed, mut total, mut last) = (FixedStep::new(step), Duration::ZERO, Tick::default());
    for _ in 0..1000 {
        let delta = Duration::from_micros(random.u64(..40_000));
        total += delta;
        fixed.advance(delta, &Input::default());
        while let Some((tick, _)) = fixed.next_step() {
            assert_eq!(tick.delta, step);
            last = tick;
        }
        assert!(((total - last.elapsed).div_duration_f32(step) - fixed.fraction()).abs() < 1e-6);
    }
}

#[test]
fn a_step_that_costs_more_than_it_covers_does_not_spiral() {
    let (mut fixed, mut frame_time) = (FixedStep::per_second(100), Duration::from_millis(10));
    let counts = [0; 7].map(|_| {
        let steps = steps_of(&mut fixed, frame_time);
        frame_time = Duration::from_millis(20) * steps as u32;
        steps
    });
    assert_eq!(counts, [1, 2, 4, 8, 10, 10, 10]);
    assert_eq!(steps_of(&mut fixed, Duration::MAX), 10);
}

#[test]
fn a_fast_clock_or_a_short_step_loses_no_time() {
    let frame = Duration::from_millis(20);
    assert_eq!(steps_of(&mut FixedStep::per_second(100), Tick::default().next(frame, 16.0)), 32);
    assert_eq!(steps_of(&mut FixedStep::per_second(1000), frame), 20);
    assert_eq!(steps_of(&mut FixedStep::new(Duration::ZERO), frame), 2000);
    assert_eq!(FixedStep::per_second(0).step(), Duration::from_secs(1));
}

#[test]
fn each_press_reaches_exactly_one_step_at_any_frame_rate() {
    let buttons: [Button; _] = [
        Key::Space.into(),
        MouseButton::Right.into(),
        #[cfg(feature = "gamepad")]
        crate::GamepadButton::South.into(),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for (button, frame_ms) in buttons.into_iter().flat_map(|button| [1, 4, 10, 33].map(|frame_ms| (button, frame_ms))) {
        // Far enough apart that no step has two.
        let script = (0..20).fold(Script::new(), |script, _| {
            let script = script.press(button).type_text("x").scroll([0.0, 1.0]).touch(1, TouchPhase::Started, [0.0; 2]);
            let script = script.wait(random.u32(..4)).release(button).touch(1, TouchPhase::Ended, [1.0, 0.0]);
            script.wait(random.u32(12..20))
        });
        let (mut fixed, mut seen) = (FixedStep::per_second(100), [0; 7]);
        frames(script, 500, |input| {
            fixed.advance(Duration::from_millis(frame_ms), input);
            while let Some((_, input)) = fixed.next_step() {
                let touch = input.touches().first();
                let happened = [
                    input.was_pressed(button),
                    input.was_released(button),
                    input.text() == "x",
                    input.wheel().y == 1.0,
                    touch.is_some_and(|touch| touch.is_new),
                    touch.is_some_and(|touch| touch.delta.x == 1.0),
                    touch.is_some_and(|touch| !touch.is_down()),
                ];
                seen.iter_mut().zip(happened).for_each(|(count, happened)| *count += u32::from(happened));
            }
        });
        assert_eq!(seen, [20; 7], "{button:?} in frames of {frame_ms} ms");
    }
}

#[test]
fn what_is_pressed_during_a_pause_does_not_happen_after_it() {
    let (mut fixed, mut scales) = (FixedStep::per_second(100), [0.0, 0.0, 1.0].into_iter());
    let found = frames(Script::new().wait(1).tap(Key::Space).press(Key::KeyA), 3, |input| {
        fixed.advance(Tick::default().next(Duration::from_millis(10), scales.next().unwrap()), input);
        fixed.next_step().map(|(_, input)| (input.was_pressed(Key::Space), input.is_down(Key::KeyA)))
    });
    assert_eq!(found, [None, None, Some((false, true))]);
}

#[test]
fn a_pause_loses_no_earlier_press_and_no_release() {
    let script = Script::new().press(Key::KeyA).wait(1).tap(Key::Space).wait(1).release(Key::KeyA).press(Key::KeyB);
    let script = script.wait(1).release(Key::KeyB);
    #[cfg(feature = "gamepad")]
    let script = script.connect_gamepad(1);
    let (mut fixed, mut scales) = (FixedStep::per_second(100), [1.0, 0.5, 0.0, 0.0, 1.0].into_iter());
    let found = frames(script, 5, |input| {
        fixed.advance(Tick::default().next(Duration::from_millis(10), scales.next().unwrap()), input);
        fixed.next_step().map(|(_, input)| input.clone())
    });
    let after = found[4].as_ref().unwrap();
    assert_eq!([after.was_pressed(Key::Space), after.was_released(Key::KeyA)], [true; 2]);
    assert_eq!([after.was_pressed(Key::KeyB), after.was_released(Key::KeyB)], [false; 2]);
    #[cfg(feature = "gamepad")]
    assert_eq!(after.gamepad_events(), [crate::GamepadEvent::Connected(1)]);
}

#[test]
fn a_touch_that_is_cancelled_between_steps_is_no_click() {
    let script =
        Script::new().touch(1, TouchPhase::Started, [0.0; 2]).wait(1).touch(1, TouchPhase::Cancelled, [0.0; 2]);
    let mut fixed = FixedStep::per_second(100);
    let found = frames(script, 3, |input| {
        fixed.advance(Duration::from_millis(4), input);
        fixed
            .next_step()
            .map(|(_, input)| input.was_pressed(MouseButton::Left) || input.was_released(MouseButton::Left))
    });
    assert_eq!(found, [None, None, Some(false)]);
}

#[test]
fn a_headless_second_has_all_of_its_steps() -> Result<(), WindowError> {
    let rates = [1, 30, 50, 60, 144];
    let mut counted = rates.map(|rate| (FixedStep::per_second(rate), 0));
    run_headless(Window::default().size([1, 1]), 60, |frame| {
        counted.iter_mut().for_each(|(fixed, count)| *count += steps_of(fixed, frame.tick()) as u32);
        Ok::<_, WindowError>(())
    })?;
    assert_eq!(counted.map(|(_, count)| count), rates);
    Ok(())
}
