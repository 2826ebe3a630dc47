#[cfg(target_os = "linux")]
mod child;
mod fixed_step;
#[cfg(feature = "gamepad")]
mod gamepads;
mod input;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

use crate::{Input, Script};

/// What `read` finds in each of a script's first frames.
fn frames<T>(script: Script, count: u32, mut read: impl FnMut(&Input) -> T) -> Vec<T> {
    let mut input = Input::default();
    let frame = |number| {
        input.end_frame();
        script.play(number, &mut input, &mut Vec::new());
        read(&input)
    };
    (0..count).map(frame).collect()
}
