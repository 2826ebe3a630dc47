//! What `pack` takes from a folder.

use serde_json::{Value, json};

use super::*;

fn listing(desk: &Desk, sheet: &str) -> (Vec<String>, Value) {
    let listing: Value = desk.succeed(["inspect", sheet, "--json"]).out.parse().unwrap();
    let names = listing["frames"].as_array().unwrap().iter().map(|frame| frame["name"].as_str().unwrap().to_owned());
    (names.collect(), listing)
}

#[test]
fn an_animated_picture_becomes_a_clip() {
    let (desk, cases) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases/animated-pictures"));
    let colors = [0xdc2828, 0x28c83c, 0x3250e6, 0xf0d228].map(Color::hex);
    for form in ["gif", "png", "webp"] {
        let (sheet, name) = (format!("{form}/s.json"), format!("blink.{form}"));
        desk.write(&format!("all/{name}"), fs::read(cases.join(&name)).unwrap());
        desk.succeed(["pack", &format!("all/{name}"), "-o", &sheet]);
        let (names, listing) = listing(&desk, &sheet);
        let clip = json!({
            "name": "blink", "frames": names, "durations_ms": [100.0, 100.0, 100.0, 100.0], "direction": "forward", "repeat": null
        });
        assert_eq!((&listing["clips"], &listing["format"]), (&json!([clip]), &json!("texture-packer")));
        desk.succeed(["unpack", &sheet, "-o", "out"]);
        assert!(images_in(&desk.path("out")).into_values().eq(colors.map(|color| solid([8, 8], color))));
    }
    desk.succeed(["pack", "all", "-o", "all.json", "--max-size", "20"]);
    let (names, listing) = listing(&desk, "all.json");
    assert_eq!((names.len(), listing["clips"].as_array().unwrap().len()), (12, 3));
}

#[test]
fn the_frames_of_an_animation_keep_their_places_trimmed_or_not() {
    let desk = Desk::new();
    let frames = [1, 4, 9].map(|at| {
        Image::from_fn([6, 5], |x, y| if (x, y) == (at, 3) { Color::WHITE } else { Color::TRANSPARENT }).unwrap()
    });
    let frame = |image: &Image| image::Frame::new(image::RgbaImage::from_raw(6, 5, image.as_rgba().to_vec()).unwrap());
    let mut encoder = image::codecs::gif::GifEncoder::new(fs::File::create(desk.path("dot.gif")).unwrap());
    encoder.encode_frames(frames.iter().map(frame)).unwrap();
    drop(encoder);
    for trim in ["--extrude=1", "--no-trim"] {
        desk.succeed(["pack", "dot.gif", "-o", "s.json", trim]);
        desk.succeed(["unpack", "s.json", "-o", "out"]);
        assert!(images_in(&desk.path("out")).values().eq(&frames), "{trim}");
    }
}

#[test]
fn a_sheet_among_its_own_frames_packs_the_same_each_time() {
    let desk = Desk::new();
    desk.save("dir/a.png", &solid([3, 3], Color::WHITE));
    desk.succeed(["pack", "dir", "-o", "dir/s.json"]);
    let again = desk.succeed(["pack", "dir", "-o", "dir/s.json"]);
    assert!(again.err.contains("s.png is skipped: it is part of the sheet"), "{again:?}");
    assert_eq!(listing(&desk, "dir/s.json").0, ["a.png"]);

    // A page that an earlier run has left is not taken for a frame either.
    desk.save("dir/b.png", &solid([3, 3], Color::WHITE));
    for size in ["4", "64", "64"] {
        desk.succeed(["pack", "dir", "-o", "dir/s.json", "--max-size", size]);
        assert_eq!(listing(&desk, "dir/s.json").0, ["a.png", "b.png"]);
    }
}

#[test]
#[cfg(unix)]
fn linked_folders_are_followed_and_all_that_is_skipped_is_said() {
    let desk = Desk::new();
    for name in ["in/a.png", "in/.b.png", "in/own/c.png", "far/d.png"] {
        desk.save(name, &solid([3, 3], Color::WHITE));
    }
    desk.write("in/notes.txt", "");
    for (link, target) in [("in/far", "far"), ("in/again", "in/own"), ("in/up", ""), ("in/gone.png", "nothing")] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    let said = desk.succeed(["pack", "in", "-o", "s.json"]).err;
    assert_eq!(listing(&desk, "s.json").0, ["a.png", "far/d.png", "own/c.png"]);
    let skipped = [".b.png", "notes.txt", "again", "up", "gone.png"];
    assert!(
        skipped.iter().all(|name| said.contains(&format!("in/{name} is skipped"))) && said.lines().count() == 5,
        "{said}"
    );
}
