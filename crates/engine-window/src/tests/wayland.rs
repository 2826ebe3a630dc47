//! `cargo xtask platforms wayland` starts a compositor for these.

use spriggan_engine_core::Color;

use super::child::{in_child, outlive_two_devices_and_exit, run, small_window};

fn on_wayland(test: impl FnOnce()) {
    assert!(std::env::var_os("WAYLAND_DISPLAY").is_some(), "there is no compositor");
    in_child(&["env", "--unset=DISPLAY"], test);
}

#[test]
#[ignore = "needs a compositor"]
fn the_loop_outlives_two_devices() {
    on_wayland(outlive_two_devices_and_exit);
}

/// The compositor asks for a frame at most every 16 ms. Only a loop that does not wait for it can have two closer.
#[test]
#[ignore = "needs a compositor"]
fn without_vsync_frames_do_not_wait_for_the_compositor() {
    on_wayland(|| {
        let (mut frames, mut early) = (0, 0);
        let outcome = run(small_window().vsync(false), |frame| {
            (frames, early) = (frames + 1, early + u32::from(frame.tick().real_seconds() < 0.008));
            if early == 30 || frames == 600 {
                frame.exit();
            }
            Ok(frame.clear(Color::WHITE)?)
        });
        outcome.unwrap();
        assert_eq!(early, 30, "in {frames} frames");
    });
}
