use serde_json::{Value, json};

use super::*;

/// A sheet whose frames each have one pixel of a page of greys.
fn write_sheet(desk: &Desk, names: &[&str]) {
    let frames =
        names.iter().zip(0..).map(|(name, x)| json!({ "filename": name, "frame": { "x": x, "y": 0, "w": 1, "h": 1 } }));
    desk.write("art/sheet.json", json!({ "frames": frames.collect::<Value>() }).to_string());
    desk.save(
        "art/sheet.png",
        &Image::from_fn([names.len() as u32, 1], |x, _| Color::rgb(x as u8, x as u8, x as u8)).unwrap(),
    );
}

/// Every alpha, inside uneven margins.
fn picture(size: [u32; 2], seed: u32) -> Image {
    let inside = |x: u32, y: u32| x >= seed % 3 && y + seed % 4 < size[1];
    let color = |n: u32| Color::rgba((n * 7) as u8, (n * 13 + seed) as u8, (n * 31) as u8, (n % 255 + 1) as u8);
    Image::from_fn(size, |x, y| if inside(x, y) { color(y * size[0] + x) } else { Color::TRANSPARENT }).unwrap()
}

#[test]
fn pack_then_unpack_returns_the_inputs() {
    let desk = Desk::new();
    for (name, seed) in ["a.png", "zoë 2.png", "walk/a.png", "walk/left/10.png", "b.png"].into_iter().zip(1..) {
        desk.save(&format!("in/{name}"), &picture([17 + 3 * seed, 30 - seed], seed));
    }
    desk.save("in/nothing.png", &solid([5, 4], Color::TRANSPARENT));
    let inputs = images_in(&desk.path("in"));
    let listed: Vec<_> = inputs.keys().map(|name| format!("in/{name}")).collect();
    let listed = listed.iter().map(String::as_str);

    for (number, (arguments, pages)) in [
        (vec!["in"], 1),
        (listed.chain(["--no-trim", "--padding", "0"]).collect(), 1),
        (vec!["in", "--max-size", "40", "--extrude", "2"], 5),
    ]
    .into_iter()
    .enumerate()
    {
        let (sheet, out) = (format!("sheet{number}/all.json"), format!("out{number}"));
        desk.succeed(["pack", "-o", &sheet].into_iter().chain(arguments));
        assert_eq!(files_in(&desk.path(format!("sheet{number}"))).len(), 2 * pages);
        let unpacked = desk.succeed(["unpack", &sheet, "-o", &out]);
        assert!(images_in(&desk.path(out)) == inputs && !unpacked.err.contains("warning"), "{number}: {unpacked:?}");
    }
}

#[test]
fn no_name_leaves_the_folder_or_meets_another() {
    let desk = Desk::new();
    let (outside, long, deep) = (desk.path("outside.png"), "é".repeat(400), "d/".repeat(3000) + "x");
    let names = [
        "../up",
        "..\\..\\up",
        outside.to_str().unwrap(),
        "a",
        "a.png",
        "A.PNG",
        "a-2",
        "./a",
        "b.png/c",
        "b",
        "",
        "..",
        "x\0\u{1b}[2J",
        &long,
        &deep,
    ];
    write_sheet(&desk, &names);
    let outcome = desk.succeed(["unpack", "art/sheet.json", "-o", "art/out"]);
    assert!(!outcome.err.contains('\u{1b}') && outcome.err.contains(r#"frame "../up" is saved as"#), "{outcome:?}");

    let unpacked = images_in(&desk.path("art/out"));
    let mut greys: Vec<_> = unpacked.values().map(|image| usize::from(image.pixels()[0].r)).collect();
    greys.sort_unstable();
    assert!(greys.into_iter().eq(0..names.len()) && unpacked["a.png"].pixels()[0].r == 3, "{unpacked:?}");
    assert_eq!(files_in(desk.0.path()).len(), names.len() + 2);
}

#[test]
#[cfg(unix)]
fn nothing_is_written_through_a_link_or_over_an_input() {
    let desk = Desk::new();
    write_sheet(&desk, &["first", "sheet", "door/x"]);
    desk.write("out/keep.txt", "");
    std::os::unix::fs::symlink(desk.path("art"), desk.path("out/door")).unwrap();
    let page = fs::read(desk.path("art/sheet.png")).unwrap();
    for (arguments, cause) in [
        (["unpack", "art/sheet.json", "-o", "out"], "is a link"),
        (["unpack", "art/sheet.json", "-o", "art"], "is an input"),
        (["pack", "art/sheet.png", "-o", "art/sheet.json"], "is an input"),
    ] {
        let outcome = desk.run(arguments);
        assert!(outcome.code == 1 && outcome.err.contains(cause), "{outcome:?}");
    }
    assert_eq!((files_in(desk.0.path()).len(), fs::read(desk.path("art/sheet.png")).unwrap()), (4, page));
}

#[test]
fn inspect_lists_it_all_for_people_and_for_programs() {
    let desk = Desk::new();
    let atlas = "gone.png\nsize:8,8\nrun\nbounds:1,2,3,4\noffsets:1,0,5,6\nrotate:true\nindex:2\nrun\nbounds:0,0,4,4\nsplit:1,2,0,1\nindex:1\n";
    desk.write("hero.atlas", atlas);
    desk.save("hero.png", &solid([8, 8], Color::WHITE));
    let listing: Value = serde_json::from_str(&desk.succeed(["inspect", "hero.atlas", "--json"]).out).unwrap();
    let warning = r#"it names the image "gone.png", which cannot be read, so "hero.png" is used"#;
    let expected = json!({
        "format": "libgdx",
        "pages": [{ "image": "hero.png", "width": 8, "height": 8, "scale": null }],
        "frames": [
            { "name": "run_2", "page": 0, "rect": { "x": 1, "y": 2, "w": 4, "h": 3 }, "turn": "anticlockwise",
              "size": [5, 6], "offset": [1, 2], "pivot": [0.5, 0.5], "borders": null },
            { "name": "run_1", "page": 0, "rect": { "x": 0, "y": 0, "w": 4, "h": 4 }, "turn": "upright",
              "size": [4, 4], "offset": [0, 0], "pivot": [0.5, 0.5], "borders": { "left": 1, "top": 0, "right": 2, "bottom": 1 } },
        ],
        "clips": [{ "name": "run", "frames": ["run_1", "run_2"], "durations_ms": [100.0, 100.0], "direction": "forward", "repeat": null }],
        "slices": [],
        "warnings": [warning],
    });
    assert_eq!(listing, expected);
    let text = desk.succeed(["inspect", "hero.atlas"]).out;
    for line in [
        "libGDX atlas",
        "hero.png  8x8",
        "run_2  5x6, 4x3 at (1, 2) on page 0, turned",
        "run  2 frames, 200 ms",
        warning,
    ] {
        assert!(text.contains(line), "{line}\n{text}");
    }
}

#[test]
fn the_caller_can_choose_the_image_and_an_empty_frame_is_a_pixel() {
    let desk = Desk::new();
    desk.write("a.xml", r#"<TextureAtlas imagePath="a.png"><SubTexture name="x" x="0" y="0" width="2" height="1"/><SubTexture name="none" x="0" y="0" width="0" height="0"/></TextureAtlas>"#);
    desk.save("a.png", &solid([2, 1], Color::BLACK));
    desk.save("other/b.png", &solid([2, 1], Color::WHITE));
    let outcome = desk.succeed(["unpack", "a.xml", "-o", "out", "--image", "other/b.png"]);
    let expected = [("none.png", solid([1, 1], Color::TRANSPARENT)), ("x.png", solid([2, 1], Color::WHITE))];
    assert_eq!(images_in(&desk.path("out")), expected.map(|(name, image)| (name.to_owned(), image)).into());
    assert!(outcome.err.contains("\"none\" has no size"));
}

#[test]
fn bad_files_exit_with_one_and_bad_usage_with_two() {
    let desk = Desk::new();
    desk.write("cut.json", "{\n \"frames\": {\"a\": {\"frame\": [");
    desk.save("big.png", &solid([40, 9], Color::WHITE));
    let cases: [(&[&str], _, _); 10] = [
        (&["inspect", "cut.json"], 1, "error: cut.json: line 2, column"),
        (&["inspect", "gone.json"], 1, "gone.json: there is no such file"),
        (&["view", "big.png"], 1, "big.png: this is not a sprite sheet"),
        (&["unpack", "cut.json", "-o", "out"], 1, "cut.json"),
        (&["pack", "big.png", "cut.json", "-o", "out/a.json"], 1, "cut.json"),
        (&["pack", "big.png", "-o", "out/a.json", "--max-size", "32"], 1, "big.png: a picture of 40x9 does not fit"),
        (&[], 2, "Usage"),
        (&["unpack", "cut.json"], 2, "--output"),
        (&["pack", "big.png", "-o", "a.json", "--max-size", "0"], 2, "--max-size"),
        (&["frobnicate"], 2, "frobnicate"),
    ];
    for (arguments, code, cause) in cases {
        let outcome = desk.run(arguments);
        assert!(
            outcome.code == code && outcome.err.contains(cause) && outcome.out.is_empty(),
            "{arguments:?}: {outcome:?}"
        );
    }
    assert_eq!(files_in(desk.0.path()).len(), 2);
}
