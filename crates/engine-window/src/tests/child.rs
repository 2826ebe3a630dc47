//! The loop in a real window. winit allows one loop a process, so each test runs again in a child process.

use std::{collections::HashSet, env, process::Command, thread};

use spriggan_engine_core::{Color, GpuError, wgpu::BufferUsages};
use winit::{event_loop::EventLoop, platform::x11::EventLoopBuilderExtX11};

use crate::{Window, WindowError, WindowFrame, app::App};

const IS_CHILD: &str = "SPRIGGAN_WINDOW_TEST";

#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the program's own error")]
    Own,
}

/// Runs the calling test in a child, which `launcher` starts.
pub(super) fn in_child(launcher: &[&str], test: impl FnOnce()) {
    if env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let output = Command::new(launcher[0])
        .args(&launcher[1..])
        .args(["timeout", "120"])
        .arg(env::current_exe().unwrap())
        .args(["--include-ignored", "--exact", thread::current().name().unwrap()])
        .envs([(IS_CHILD, "1"), ("WINIT_X11_SCALE_FACTOR", "1.5")])
        .output()
        .unwrap_or_else(|error| panic!("{} did not start: {error}", launcher[0]));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains("1 passed"), "{}\n{out}{err}", output.status);
}

pub(super) fn small_window() -> Window {
    Window::default().size([64, 32])
}

/// A loop that may run on a test's thread. That setting is shared by X11 and Wayland.
pub(super) fn app<F>(window: Window, each_frame: F) -> Result<(EventLoop<()>, App<F, Stop>), Stop>
where
    F: FnMut(&mut WindowFrame<'_, '_>) -> Result<(), Stop>,
{
    Ok(App::new(EventLoop::builder().with_any_thread(true), window, each_frame)?)
}

pub(super) fn run(
    window: Window,
    each_frame: impl FnMut(&mut WindowFrame<'_, '_>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (event_loop, mut app) = app(window, each_frame)?;
    event_loop.run_app(&mut app).unwrap();
    app.outcome
}

pub(super) fn outlive_two_devices_and_exit() {
    let mut devices = HashSet::new();
    let outcome = run(small_window(), move |frame| {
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
}
