//! The loop in a real window. winit allows one loop a process, so each test runs again in a child process.

use std::{collections::HashSet, env, process::Command, thread};

use spriggan_engine_core::{Color, GpuError, Vec2, wgpu::BufferUsages};
use winit::{dpi::PhysicalSize, event_loop::EventLoop, platform::x11::EventLoopBuilderExtX11};

use crate::{Window, WindowError, WindowFrame, app::run_on};

const IS_CHILD: &str = "SPRIGGAN_WINDOW_TEST";

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the program's own error")]
    Own,
}

/// Runs the calling test in a child, which `launcher` starts with no display but the one that it provides.
fn in_child(launcher: &[&str], test: impl FnOnce()) {
    if env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let output = Command::new(launcher[0])
        .args(&launcher[1..])
        .args(["timeout", "120"])
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .envs([(IS_CHILD, "1"), ("WINIT_X11_SCALE_FACTOR", "1.5")])
        .env_remove("DISPLAY")
        .output()
        .unwrap_or_else(|error| panic!("{} did not start: {error}", launcher[0]));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains("1 passed"), "{}\n{out}{err}", output.status);
}

/// Servers started together can race for a display number, so each test begins its search at its own.
fn under_xvfb(first_display: u32, test: impl FnOnce()) {
    in_child(&["xvfb-run", "--server-num", &first_display.to_string(), "--auto-servernum"], test);
}

fn run(each_frame: impl FnMut(&mut WindowFrame<'_, '_>) -> Result<(), Stop> + 'static) -> Result<(), Stop> {
    run_on(EventLoop::with_user_event().with_x11().with_any_thread(true), Window::default().size([64, 32]), each_frame)
}

#[test]
fn no_display_is_a_typed_error() {
    in_child(&["env"], || assert!(matches!(run(|_| Ok(())), Err(Stop::Window(WindowError::EventLoop(_))))));
}

#[test]
fn frames_follow_the_window_until_the_program_fails() {
    under_xvfb(110, || {
        let mut sizes = [[96, 48], [300, 200], [1, 1], [40, 30]].into_iter().peekable();
        let outcome = run(move |frame| {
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
    under_xvfb(120, || {
        let mut devices = HashSet::new();
        let outcome = run(move |frame| {
            let is_new = devices.insert(frame.gpu().id());
            match devices.len() {
                // Once with a frame already presented, and once with none.
                1 if is_new => {}
                1 | 2 => {
                    frame.gpu().device().destroy();
                    let buffer = frame.gpu().create_buffer("made too late", 4, BufferUsages::COPY_DST)?;
                    frame.gpu().queue().write_buffer(&buffer, 0, &[0; 4]);
                }
                _ if is_new => frame.exit(),
                _ => panic!("a frame ran after `exit`"),
            }
            Ok(frame.clear(Color::WHITE)?)
        });
        outcome.unwrap();
    });
}
