//! The viewer in a real window, on a display whose pixels are kept in a file.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

use super::*;

const ALARM: u32 = 0x4a1c24;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Waits until each colour has covered much of the screen.
#[track_caller]
fn wait_to_see(desk: &Desk, colors: &[u32]) {
    let (mut unseen, start) = (colors.to_vec(), Instant::now());
    while !unseen.is_empty() {
        assert!(start.elapsed() < Duration::from_secs(60), "{unseen:06x?} never showed");
        thread::sleep(Duration::from_millis(37));
        // The pixels end the file, four bytes each.
        let screen = fs::read(desk.path("screen/Xvfb_screen0")).unwrap();
        let count = |color: u32| {
            screen.as_rchunks().1.iter().filter(|&&pixel| u32::from_le_bytes(pixel) << 8 == color << 8).count()
        };
        unseen.retain(|&color| count(color) < 20_000);
    }
}

/// The viewer, its display's server, and that display's name.
fn view(desk: &Desk, file: &str) -> (Running, Running, String) {
    desk.write("screen/empty", "");
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "960x640x24", "-fbdir"]).arg(desk.path("screen"));
    let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());

    let mut viewer = Command::new(SPRIGGAN);
    viewer.arg("view").arg(desk.path(file)).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
    (Running(viewer.stderr(Stdio::null()).spawn().unwrap()), server, display)
}

#[test]
fn it_plays_reloads_and_outlives_a_bad_save() {
    let desk = Desk::new();
    let page = |colors: [u32; 2]| Image::from_fn([2, 1], |x, _| Color::hex(colors[x as usize])).unwrap();
    let atlas = "blink.png\nsize:2,1\neye\nbounds:0,0,1,1\nindex:0\neye\nbounds:1,0,1,1\nindex:1\n";
    desk.write("art/blink.atlas", atlas);
    desk.save("art/blink.png", &page([0xff0000, 0x0000ff]));
    let _running = view(&desk, "art/blink.atlas");
    wait_to_see(&desk, &[0xff0000, 0x0000ff]);
    desk.save("art/blink.png", &page([0x00ff00, 0xffff00]));
    wait_to_see(&desk, &[0x00ff00, 0xffff00]);
    desk.write("art/blink.atlas", "blink.png\nsize:2,1\neye\nbounds:0,");
    wait_to_see(&desk, &[ALARM]);
    wait_to_see(&desk, &[0x00ff00, 0xffff00]);
    desk.save("art/blink.png", &page([0x00ffff, 0xff00ff]));
    desk.write("art/blink.atlas", atlas);
    wait_to_see(&desk, &[0x00ffff, 0xff00ff]);
}

#[test]
fn it_orbits_a_scene_and_keeps_the_last_good_one() {
    let desk = Desk::new();
    let scene = r#"{ "version": 1, "entities": [{ "components": [{ "type": "sprite", "pixelsPerMetre": 0.25,
        "frames": [{ "views": [{ "image": "a.png" }, { "image": "b.png" }, { "image": "c.png" }, { "image": "b.png" }] }]
    }] }] }"#;
    for (name, color) in [("a.png", 0xff00ff), ("b.png", 0x00ff00), ("c.png", 0xff0000)] {
        desk.save(name, &solid([1, 1], Color::hex(color)));
    }
    desk.write("scene.json", scene);
    let (_viewer, _server, display) = view(&desk, "scene.json");
    wait_to_see(&desk, &[0xff0000]);

    // About a quarter of a turn.
    let drag = "mousemove 300 300 sleep 0.3 mousedown 1 sleep 0.3 mousemove 560 300 sleep 1 mouseup 1";
    assert!(Command::new("xdotool").args(drag.split(' ')).env("DISPLAY", display).status().unwrap().success());
    wait_to_see(&desk, &[0x00ff00]);

    desk.write("scene.json", scene.replace("frames", "frame"));
    wait_to_see(&desk, &[ALARM]);
    wait_to_see(&desk, &[0x00ff00]);

    desk.save("d.png", &solid([1, 1], Color::hex(0x0000ff)));
    desk.write("scene.json", scene.replace("b.png", "d.png"));
    wait_to_see(&desk, &[0x0000ff]);
}

#[test]
fn it_zooms_into_a_map_and_reloads_its_tiles() {
    let desk = maps::desk_with_a_map();
    let (_viewer, _server, display) = view(&desk, "maps/road.tmx");
    wait_to_see(&desk, &[0x1e2029]);
    let zoom = "mousemove 100 320 sleep 0.3 click --repeat 36 --delay 5 4";
    assert!(Command::new("xdotool").args(zoom.split(' ')).env("DISPLAY", display).status().unwrap().success());
    wait_to_see(&desk, &[0xff0000]);
    desk.save("art/tile.png", &solid([1000, 2], Color::hex(0x00ff00)));
    wait_to_see(&desk, &[0x00ff00]);
}
