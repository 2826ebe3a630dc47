//! Small files that ask for the earth. The command runs with 1 GB of memory and one second of CPU.

use super::*;

#[track_caller]
fn assert_refused(desk: &Desk, file: &str, words: &[&str]) {
    let capped = r#"ulimit -v 1000000 && ulimit -t 1 && exec "$0" inspect "$1""#;
    let output = Command::new("sh").args(["-c", capped, SPRIGGAN, file]).current_dir(desk.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && words.iter().all(|word| message.contains(word)), "{file}: {output:?}");
}

/// One pixel, under a header that says otherwise.
fn png_that_claims(side: u32) -> Vec<u8> {
    let mut png = solid([1, 1], Color::WHITE).encode_png().unwrap();
    png[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    let step = |crc: u32, _| crc >> 1 ^ (0xedb8_8320 * (crc & 1));
    let crc = !png[12..29].iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    png[29..33].copy_from_slice(&crc.to_be_bytes());
    png
}

fn map(side: u32, inside: &str) -> String {
    let size = format!(r#"width="{side}" height="{side}""#);
    let data = r#"<data encoding="base64" compression="zlib">eJxjZGBgAAAACAAC</data>"#;
    format!(
        r#"<map version="1" orientation="orthogonal" {size} tilewidth="1" tileheight="1">{inside}<layer {size}>{data}</layer></map>"#
    )
}

#[test]
fn a_huge_picture_is_refused_with_both_numbers() {
    let desk = Desk::new();
    desk.write("sheet.atlas", "page.png\nsize:1,1\ndot\nbounds:0,0,1,1\n");
    desk.write("page.png", png_that_claims(16_384));
    assert_refused(&desk, "sheet.atlas", &["268435456", "limit"]);
    desk.write("page.png", png_that_claims(60_000));
    assert_refused(&desk, "sheet.atlas", &["60000x60000", "268435456"]);

    // These are large enough to be believed. They are sparse, so they take no room.
    let grow_to = |bytes| fs::File::options().write(true).open(desk.path("page.png")).unwrap().set_len(bytes).unwrap();
    desk.write("page.png", png_that_claims(16_384));
    grow_to(1 << 20);
    assert_refused(&desk, "sheet.atlas", &["no memory", "268435456"]);
    grow_to(1 << 31);
    assert_refused(&desk, "sheet.atlas", &["2147483648", "1073741824"]);
}

#[test]
fn a_huge_cel_is_refused() {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut file = words(&[194, 0, 0xa5e0, 1, 16_000, 16_000, 32]);
    file.resize(128, 0);
    let (frame, layer) = ([66, 0, 0xf1fa, 2, 100, 0, 2, 0], [24, 0, 0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]);
    let cel = [26, 0, 0x2005, 0, 0, 0, 0x02ff, 0, 0, 0, 0, 16_000, 16_000];
    file.extend(words(&[&frame[..], &layer, &cel].concat()));
    let desk = Desk::new();
    desk.write("huge.aseprite", file);
    assert_refused(&desk, "huge.aseprite", &["256000000", "limit"]);
}

#[test]
fn a_huge_map_is_refused_with_both_numbers() {
    let desk = Desk::new();
    desk.write("wide.tmx", map(16_000, ""));
    assert_refused(&desk, "wide.tmx", &["256000000", "limit"]);
}

/// Each alone would be within the limit.
#[test]
fn one_limit_covers_all_the_tile_sets_of_a_map() {
    let desk = Desk::new();
    desk.save("page.png", &solid([512, 512], Color::WHITE));
    let set = |number: u32| {
        let first = 1 + (number << 18);
        format!(r#"<tileset firstgid="{first}" tilewidth="1" tileheight="1"><image source="page.png"/></tileset>"#)
    };
    desk.write("many.tmx", map(1, &(0..24).map(set).collect::<String>()));
    assert_refused(&desk, "many.tmx", &["the load comes to", "limit"]);

    // A count alone asks for nothing.
    desk.write("claim.tmx", map(1, r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="4000000000"/>"#));
    assert!(desk.succeed(["inspect", "claim.tmx"]).out.contains("0 kinds"));
}

#[test]
fn one_limit_covers_all_the_files_of_a_world() {
    let desk = Desk::new();
    let text = "x".repeat(4000);
    let template = format!(
        r#"<template><object><properties><property name="a" value="{text}"/></properties></object></template>"#
    );
    desk.write("heavy.tx", template);
    desk.write(
        "crowd.tmx",
        map(1, &format!("<objectgroup>{}</objectgroup>", r#"<object template="heavy.tx"/>"#.repeat(200)))
            .replace("<layer", "<x")
            .replace("</layer", "</x"),
    );
    desk.succeed(["inspect", "crowd.tmx"]);
    desk.write("all.world", format!(r#"{{"maps": [{}]}}"#, [r#"{"fileName": "crowd.tmx"}"#; 300].join(",")));
    // It fills its whole budget first, and how long that takes depends on the machine.
    let outcome = desk.run(["inspect", "all.world"]);
    assert!(outcome.code == 1 && outcome.err.contains("the load comes to"), "{outcome:?}");
}

#[test]
fn files_that_name_each_other_end() {
    let desk = Desk::new();
    desk.write("loop.tmx", map(1, r#"<tileset firstgid="1" source="loop.tsx"/>"#));
    let object = r#"<tile id="0"><objectgroup><object id="1" template="loop.tx"/></objectgroup></tile>"#;
    desk.write(
        "loop.tsx",
        format!(r#"<tileset name="t" tilewidth="1" tileheight="1" tilecount="1" columns="0">{object}</tileset>"#),
    );
    desk.write("loop.tx", r#"<template><tileset firstgid="1" source="sub/../loop.tsx"/><object gid="1"/></template>"#);
    desk.succeed(["inspect", "loop.tmx"]);
    desk.write("loop.world", r#"{"maps": [{"fileName": "loop.world"}]}"#);
    assert_refused(&desk, "loop.world", &["this is no map"]);

    desk.save("page.png", &solid([1, 1], Color::WHITE));
    for (name, other) in [("a", "b"), ("b", "./a")] {
        let frames = format!(r#""frames": {{ "{name}": {{ "frame": {{ "x": 0, "y": 0, "w": 1, "h": 1 }} }} }}"#);
        let meta = format!(r#""meta": {{ "image": "page.png", "related_multi_packs": ["{other}.json"] }}"#);
        desk.write(&format!("{name}.json"), format!("{{ {frames}, {meta} }}"));
    }
    assert!(desk.succeed(["inspect", "a.json"]).out.contains("2 frames"));
}
