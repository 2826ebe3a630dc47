use super::*;

const TURNED: &str = r#""frame": {"x": 1, "y": 2, "w": 10.0, "h": 20}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x": 4, "y": 8, "w": 32, "h": 32}, "sourceSize": {"w": 32, "h": 32}, "anchor": {"x": -0.25, "y": 1}"#;
const PLAIN: &str = r#""frame": {"x": 0, "y": 16, "w": 8, "h": 6}, "trimmed": true"#;
const EMPTY: &str = r#""frame": {"x": 0, "y": 0, "w": 0, "h": 0}, "sourceSize": {"w": 5, "h": 5}"#;

fn hash() -> String {
    format!(
        r#"{{"frames": {{"zoë/a: 10.png": {{{TURNED}}},
"2": {{{PLAIN}}}, "none": {{{EMPTY}}}}},
"animations": {{"walk": ["2", "zoë/a: 10", "2"]}}, "meta": {{"image": "art\\page.png", "scale": "0.5"}}}}"#
    )
}

#[test]
fn a_hash_an_array_and_numbers_in_quotes_are_the_same() {
    let array = format!(
        r#"{{"frames": [{{"filename": "zoë/a: 10.png", {TURNED}}}, {{"filename": 2, {PLAIN}}}, {{"filename": "none", {EMPTY}}}, null],
"animations": {{"walk": [2, "zoë/a: 10.png", 2]}}, "meta": {{"scale": 0.5}}}}"#
    );
    let quoted = hash()
        .replace(": 20}", ": \"20\"}")
        .replace(": 4,", ": \" 4.0\",")
        .replace("true", "\"True\"")
        .replace("-0.25", "\"-.25\"");
    for text in [hash(), array, quoted] {
        let file = read(&text);
        let none = rect(0, 0, 0, 0).trimmed([5, 5], [0.0, 0.0]);
        assert_frames(
            &file,
            &[("zoë/a: 10.png", turned(Turn::Clockwise).pivot([-0.25, 1.0])), ("2", rect(0, 16, 8, 6)), ("none", none)],
        );
        assert_eq!(file.parts.clips, [("walk".to_owned(), Clip::new([1, 0, 1]))]);
        assert_eq!(
            (file.format, file.images[0].scale, &file.parts.warnings[..]),
            (SheetFormat::TexturePacker, Some(0.5), &[][..])
        );
    }
}

#[test]
fn faults_are_named_with_their_place() {
    for (change, cause) in [
        (("\"w\": 32, \"h\": 32}, \"a", "\"w\": -3, \"h\": 32}, \"a"), "line 2, column 82: -3 is not a whole number"),
        (("10.0", "\"ten\""), "line 1, column 66: \"ten\" is not a number"),
        (("{", "// mobs\n{"), "line 1, column 1: expected value"),
        (("\"y\": 2,", "\"x\": 2,"), "duplicate field `x`"),
        (("\"y\": 2,", "\"y\": {},"), "an object is not a number"),
        (("\"y\": 2,", ""), "missing field `y`"),
        (("{\"x\": -0.25, \"y\": 1}", "[0]"), "an object is needed here, or an array of 2"),
        (("\"none\": {", "\"none\": null, \"x\": {"), "\"none\" is null"),
        (("10.0", "10.5"), "10.5 is not a whole number"),
        (("\"rotated\": true", "\"rotated\": 90"), "\"90\" is neither true nor false"),
        (("\"frame\": {\"x\": 1, ", "\"fame\": {\"x\": 1, "), "missing field `frame`"),
        (("\"y\": 16", "\"y\": 30"), "frame \"2\": a frame of 8x6 at (0, 30) does not fit its page of 32x32"),
        (("[\"2\"", "[\"3\""), "animation \"walk\" has a frame \"3\", and the sheet does not"),
        (("\"walk\"", "\"walk\": [\"none\"], \"walk\""), "given twice"),
    ] {
        assert_refused(&hash(), change, cause);
    }
}

#[test]
fn phaser_has_pages_and_both_dialects_have_borders() {
    let text = format!(
        r#"{{"textures": [
{{"image": "a.png", "scale": 1, "frames": [{{"filename": "pixi", {PLAIN}, "borders": {{"left": 1, "top": 2, "right": 3, "bottom": 0}}}}]}},
{{"image": "b.png", "size": {{"w": 64, "h": 32}}, "frames": [
    {{"filename": "phaser", {PLAIN}, "pivot": {{"x": 0, "y": 0}}, "scale9Borders": {{"x": 1, "y": 2, "w": 4, "h": 4}}}}, {{"app": "x"}}]}}]}}"#
    );
    let (file, panel) = (read(&text), rect(0, 16, 8, 6).borders(Borders { left: 1, top: 2, right: 3, bottom: 0 }));
    assert_frames(&file, &[("pixi", panel), ("phaser", panel.page(1).pivot([0.0, 0.0]))]);
    assert_eq!(
        file.parts.warnings,
        ["entry 1 has no `frame`, and is passed over", "\"b.png\" is 32x32, and the sheet says 64x32"]
    );
    assert_refused(&text, ("\"w\": 4", "\"w\": 8"), "`scale9Borders` reaches outside");
    assert_refused(&text, ("\"right\": 3", "\"right\": 8"), "frame \"pixi\": a frame has borders");
}

#[test]
fn related_packs_name_each_other_and_share_animations() {
    let pack = |frame: &str, others: &str| {
        format!(
            r#"{{"frames": {{"{frame}": {{{PLAIN}}}}}, "animations": {{"all": ["c", "a"]}}, "meta": {{"related_multi_packs": {others}}}}}"#
        )
    };
    let read_with = |third: &str| {
        let (mut asked, first) = (Vec::new(), pack("a", r#"["more\\b.json", "more/c.json"]"#));
        let mut files = Files::from_fn(|name| {
            asked.push(name.to_owned());
            Ok::<_, String>(match name {
                "more/b.json" => pack("b", r#"["../A.json", "c.json", "b.json"]"#).into_bytes(),
                "more/c.json" => third.as_bytes().to_vec(),
                _ => page().encode_png().unwrap(),
            })
        });
        let file = SheetFile::read("art/a.json", first.as_bytes(), &mut files);
        drop(files);
        file.map(|file| (file, asked))
    };
    let (file, asked) = read_with(&pack("c", "[]")).unwrap();
    assert_eq!(asked, ["more/b.json", "more/c.json", "a.png", "more/b.png", "more/c.png"]);
    assert_frames(&file, &[("a", 0), ("b", 1), ("c", 2)].map(|(name, page)| (name, rect(0, 16, 8, 6).page(page))));
    assert_eq!(file.parts.clips, [("all".to_owned(), Clip::new([2, 0]))]);
    assert!(
        read_with("{\n,")
            .unwrap_err()
            .to_string()
            .starts_with("art/a.json: its related sheet more/c.json: line 2, column 1")
    );
}

#[test]
fn a_polygon_leaves_its_neighbours_behind() {
    let text = r#"{"frames": {"a": {"frame": {"x": 8, "y": 4, "w": 4, "h": 4}, "verticesUV": [[8, 4], [12, 4], [8, 8]], "triangles": [[0, 2, 1]]}}}"#;
    let inside = |x, y| if x + y < 4 { Color::rgb(8 + x as u8, 4 + y as u8, 7) } else { Color::TRANSPARENT };
    assert_eq!(picture_of(&read(text).parts, 0), Image::from_fn([4, 4], inside).unwrap());
    assert_refused(text, ("[0, 2, 1]", "[0, 3, 1]"), "its polygon has no vertex 3");
}

#[test]
fn an_animation_means_the_first_of_a_repeated_name() {
    let file = read(&hash().replace("\"none\"", "\"2\""));
    assert_eq!((&*file.parts.frames[2].0, &file.parts.clips[0].1), ("2 (2)", &Clip::new([1, 0, 1])));
    assert_eq!(file.parts.warnings, [r#"more than one frame is named "2", so a later one is "2 (2)""#]);
}

#[test]
fn a_sprite_map_gives_its_turned_size() {
    let file = read(
        r#"{"ATLAS": {"SPRITES": [
{"SPRITE": {"name": "0000", "x": 1, "y": 2, "w": 20, "h": 10, "rotated": true}}]}, "meta": {"resolution": "1"}}"#,
    );
    assert_frames(&file, &[("0000", rect(1, 2, 20, 10).turned(Turn::Clockwise))]);
    assert_eq!((file.format, file.parts.frames[0].1.source_size), (SheetFormat::SpriteMap, [10, 20].into()));
}

#[test]
fn inner_padding_is_taken_off_a_trimmed_frame() {
    let text = r#"{"frames": {"a": {"frame": {"x": 1, "y": 2, "w": 14, "h": 9}, "duration": 100,
"spriteSourceSize": {"x": 4, "y": 8, "w": 10, "h": 5}, "sourceSize": {"w": 32, "h": 32}}}}"#;
    assert_frames(&read(text), &[("a", rect(3, 4, 10, 5).trimmed([32, 32], [4.0, 8.0]))]);
}

fn aseprite(meta: &str) -> String {
    let frames =
        [("10", 50), ("2", 120), ("2", 70)].map(|(name, time)| format!(r#""{name}": {{{PLAIN}, "duration": {time}}}"#));
    format!("{{\"frames\": {{{}}},\n\"meta\": {{\"format\": \"I8\"{meta}}}}}", frames.join(",\n"))
}

#[test]
fn aseprites_tags_go_by_the_files_order() {
    let text = aseprite(
        r#", "frameTags": [
{"name": "fall", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2"},
{"name": "fall", "from": 1, "to": 2, "direction": "reverse"}],
"slices": [{"name": "hand", "keys": [
{"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}},
{"frame": 1, "bounds": {"x": -1, "y": 2, "w": 6, "h": 5}, "center": {"x": 1, "y": 2, "w": 3, "h": 9}, "pivot": {"x": 3, "y": 5}}]}]"#,
    );
    let file = read(&text);
    let first = timed(&[(0, 50), (1, 120)]).direction(Direction::PingPongReverse).repeat(Repeat::times(2));
    let second = timed(&[(1, 120), (2, 70)]).direction(Direction::Reverse);
    assert_eq!(file.parts.clips, [("fall".to_owned(), first), ("fall (2)".to_owned(), second)]);
    assert_frames(&file, &["10", "2", "2 (2)"].map(|name| (name, rect(0, 16, 8, 6))));
    assert_eq!((file.format, file.parts.warnings.len()), (SheetFormat::AsepriteJson, 2));

    let hand = &file.parts.slices[0];
    let key = hand.at(1).unwrap();
    assert_eq!((hand.at(0), hand.at(2), key.origin, key.size), (None, None, [-1.0, 2.0].into(), [6, 5].into()));
    assert_eq!(
        (key.pivot, key.borders),
        (Some([3.0, 5.0].into()), Some(Borders { left: 1, top: 2, right: 2, bottom: 0 }))
    );

    assert_eq!(read(&aseprite("")).parts.clips, [("all".to_owned(), timed(&[(0, 50), (1, 120), (2, 70)]))]);
    assert_refused(&text, ("\"to\": 2", "\"to\": 0"), "tag \"fall\" runs from frame 1 to 0");
    assert_refused(&text, ("\"reverse\"", "\"sideways\""), "line 6");
    assert_refused(&text, (": 50", ": 0"), "clip \"fall\": a clip has a frame that stays no time");
}
