use super::*;

const SHEET: &str = r#"<?xml version="1.0" encoding="UTF-16"?>
<TextureAtlas imagePath="art\page.png">
  <!-- <SubTexture/> -->
  <SubTexture name="zoë &amp; 10000" x="1" y="2" width="20" height="10" rotated="true"
              frameX="-4" frameY="-8" frameWidth="32" frameHeight="32" pivotX="8" pivotY="32"/>
  <SubTexture name="zoë &amp; 10001" x="0" y="16" width="8.0" height="6" frameX="-0" frameY="-0" frameWidth="16" frameHeight="8"/>
  <SubTexture name="zoë &amp; 20000" x="0" y="16" width="8" height="6" rotated="true"/>
  <SubTexture name="none" x="0" y="0" width="0" height="0" frameX="0" frameY="0" frameWidth="0" frameHeight="0"/>
</TextureAtlas>"#;

#[test]
fn sizes_are_after_the_turn_and_pivots_pass_down_a_symbol() {
    for text in [SHEET, SHEET.split_once('\n').unwrap().1] {
        let file = read(text);
        let frames = [
            ("zoë & 10000", turned(Turn::Clockwise).pivot([0.25, 1.0])),
            ("zoë & 10001", rect(0, 16, 8, 6).trimmed([16, 8], [0.0, 0.0]).pivot([0.5, 4.0])),
            ("zoë & 20000", rect(0, 16, 8, 6).turned(Turn::Clockwise)),
            ("none", rect(0, 0, 0, 0)),
        ];
        assert_frames(&file, &frames);
        assert_eq!(
            (file.format, &*file.images[0].name, frames[2].1.source_size),
            (SheetFormat::Starling, "art/page.png", [6, 8].into())
        );
    }
}

#[test]
fn the_generic_dialect_and_fractions() {
    let file = read(
        r#"<TextureAtlas imagePath="a.png" width="32" height="32">
<sprite n="a" x="1" y="2" w="20" h="10" oX="4" oY="8" oW="32" oH="32" pX="0" pY="0.25" r="y"/>
<sprite n="b" x="0.4" y="15.6" w="8" h="6"/><note/></TextureAtlas>"#,
    );
    assert_frames(&file, &[("a", turned(Turn::Clockwise).pivot([0.0, 0.25])), ("b", rect(0, 16, 8, 6))]);
    assert!(
        matches!(&file.parts.warnings[..], [note, rounded] if note.contains("<note>") && rounded.contains("\"b\""))
    );
}

#[test]
fn faults_are_named_with_their_place() {
    for (change, cause) in [
        (("\"8.0\"", "\"8,0\""), "line 6, column 3: frame \"zoë & 10001\": `width`: \"8,0\" is not a number"),
        (("x=\"1\"", "x=\"-1\""), "line 4, column 3: frame \"zoë & 10000\": its place or size is negative"),
        ((" frameHeight=\"32\"", ""), "only one of `frameWidth` and `frameHeight`"),
        (("name=\"none\"", ""), "line 8, column 3: a frame has no `name`"),
        (("rotated", "flipX"), "`flipX` is not supported"),
        (("</TextureAtlas>", ""), "line 9, column 1"),
    ] {
        assert_refused(SHEET, change, cause);
    }
}

#[test]
fn a_bare_ampersand_is_the_same_as_an_escaped_one() {
    assert_eq!(read(&SHEET.replace("&amp;", "&")).parts.frames, read(SHEET).parts.frames);
}
