//! A real window under Xvfb, with real keys from `xdotool`.

use std::{cell::Cell, process::Command};

use spriggan_engine_core::{Color, RenderTexture, Vec2};
use winit::{
    application::ApplicationHandler, dpi::PhysicalSize, event::StartCause, event_loop::ActiveEventLoop,
    window::WindowId,
};

use super::child::{Stop, app, in_child, outlive_two_devices_and_exit, run, small_window};
use crate::{CursorGrab, Key, Modifiers, WindowError, WindowEvent, WindowFrame};

/// Servers started together can race for a display number, so each test begins its search at its own.
fn under_xvfb(first_display: u32, test: impl FnOnce()) {
    let first_display = first_display.to_string();
    let launcher = ["env", "--unset=WAYLAND_DISPLAY", "xvfb-run", "--server-num", &first_display, "--auto-servernum"];
    in_child(&launcher, test);
}

/// Has `xdotool` act on the window, once that has the focus and the pointer.
fn act(frame: &WindowFrame<'_, '_>, actions: &str) {
    let id = u64::from(frame.window().unwrap().id());
    let script = format!("windowfocus --sync {id} mousemove --window {id} 20 10 {actions}");
    assert!(Command::new("xdotool").args(script.split(' ')).status().unwrap().success());
}

#[test]
fn no_display_is_a_typed_error() {
    in_child(&["env", "--unset=DISPLAY", "--unset=WAYLAND_DISPLAY"], || {
        assert!(matches!(run(small_window(), |_| Ok(())), Err(Stop::Window(WindowError::EventLoop(_)))));
    });
}

#[test]
fn frames_follow_the_window_until_the_program_fails() {
    under_xvfb(110, || {
        let mut sizes = [[96, 48], [300, 200], [1, 1], [40, 30]].into_iter().peekable();
        let outcome = run(small_window(), move |frame| {
            assert_eq!(frame.scale_factor(), 1.5);
            frame.clear(Color::WHITE)?;
            if sizes.next_if(|size| frame.size() == Vec2::from(size.map(|side: u16| side.into()))).is_some() {
                let next = *sizes.peek().ok_or(Stop::Own)?;
                let _ = frame.window().unwrap().request_inner_size(PhysicalSize::<u16>::from(next));
            }
            Ok(())
        });
        assert!(matches!(outcome, Err(Stop::Own)), "{outcome:?}");
    });
}

#[test]
fn the_loop_outlives_two_devices_and_exits_when_told() {
    under_xvfb(120, outlive_two_devices_and_exit);
}

#[test]
fn shortcuts_type_nothing_and_alt_gr_does() {
    under_xvfb(130, || {
        let (mut frames, mut typed, mut saves, mut key_events) = (0, String::new(), 0, 0);
        let outcome = run(small_window(), |frame| {
            let input = frame.input();
            frames += 1;
            if frames == 1 {
                assert!(Command::new("setxkbmap").arg("de").status().unwrap().success());
                act(frame, "sleep 0.1");
            } else if frames == 10 {
                act(frame, "key h i ctrl+s ctrl+v alt+f super+d shift+1 ISO_Level3_Shift+q Escape");
            }
            if input.was_pressed(Key::Escape) {
                frame.exit();
            }
            typed += input.text();
            saves += u32::from(input.was_pressed_with(Modifiers::CONTROL, Key::KeyS));
            key_events +=
                frame.events().iter().filter(|event| matches!(event, WindowEvent::KeyboardInput { .. })).count();
            Ok(frame.clear(Color::WHITE)?)
        });
        outcome.unwrap();
        assert_eq!((&*typed, saves), ("hi!@", 1));
        assert!(key_events >= 29, "{key_events}");
    });
}

#[test]
fn a_locked_cursor_stays_inside_while_the_mouse_moves_on() {
    under_xvfb(140, || {
        let (mut grabs, mut motion, mut found) = ([CursorGrab::Locked, CursorGrab::None].into_iter(), 0.0, Vec::new());
        let outcome = run(small_window(), |frame| {
            let input = frame.input();
            motion += input.mouse_motion().x;
            if frame.tick().real_elapsed.is_zero() {
                act(frame, "key space");
            } else if input.was_pressed(Key::Space) {
                found.push((input.pointer().map(|pointer| pointer.x), std::mem::take(&mut motion)));
                match grabs.next() {
                    Some(grab) => frame.set_cursor_grab(grab)?,
                    None => frame.exit(),
                }
                act(frame, "mousemove_relative 300 0 key space");
            }
            Ok(frame.clear(Color::WHITE)?)
        });
        outcome.unwrap();
        assert_eq!(found[1..], [(Some(95.0), 300.0), (None, 300.0)]);
    });
}

/// Stands between winit and the loop, and calls `meddle` after each event of the window, as another system would.
struct Meddler<A, M>(A, M);

impl<A: ApplicationHandler, M: FnMut(&mut A, &ActiveEventLoop)> ApplicationHandler for Meddler<A, M> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.resumed(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.0.new_events(event_loop, cause);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.0.window_event(event_loop, id, event);
        self.1(&mut self.0, event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.0.exiting(event_loop);
    }
}

#[test]
fn a_render_texture_outlasts_being_suspended() {
    under_xvfb(150, || {
        let (frames, painting) = (Cell::new(0), RenderTexture::new([1, 1]));
        let (event_loop, app) = app(small_window(), |frame| {
            match frames.replace(frames.get() + 1) {
                0 => _ = frame.gpu().render(&painting, |frame| frame.clear(Color::hex(0xff0000)))?,
                5 => frame.exit(),
                _ => assert!(frame.target().unwrap().view().is_some()),
            }
            assert_eq!(frame.gpu().read_image(&painting)?.pixel([0, 0]), Some(Color::hex(0xff0000)));
            Ok(frame.clear(Color::WHITE)?)
        })
        .unwrap();
        let mut meddler = Meddler(app, |app: &mut _, event_loop: &_| {
            let before = frames.get();
            ApplicationHandler::suspended(app, event_loop);
            ApplicationHandler::window_event(app, event_loop, WindowId::dummy(), WindowEvent::RedrawRequested);
            assert_eq!(frames.get(), before, "a frame ran while suspended");
            ApplicationHandler::resumed(app, event_loop);
        });
        event_loop.run_app(&mut meddler).unwrap();
        meddler.0.outcome.unwrap();
        assert_eq!(frames.get(), 6);
    });
}

#[test]
fn a_game_goes_on_while_its_window_gets_no_image() {
    under_xvfb(160, || {
        let mut unseen = 0;
        let (event_loop, app) = app(small_window(), |frame| {
            assert_eq!(frame.size(), Vec2::new(96.0, 48.0));
            unseen += u32::from(frame.target().unwrap().view().is_none());
            if unseen == 20 {
                frame.exit();
            }
            Ok(frame.clear(Color::WHITE)?)
        })
        .unwrap();
        // Behind the loop's back, which then finds what it would under a covered window on macOS.
        let mut meddler = Meddler(app, |app: &mut crate::app::App<_, _>, _: &_| {
            app.surface.iter_mut().for_each(|surface| surface.suspend());
        });
        event_loop.run_app(&mut meddler).unwrap();
        meddler.0.outcome.unwrap();
    });
}
