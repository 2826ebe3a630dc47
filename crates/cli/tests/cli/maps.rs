//! Tile maps, inspected and rendered.

use super::*;

const RED: Color = Color::rgb(255, 0, 0);

/// A row of cells of 1000x2, with a red tile in the first and in the last. It is wider than one piece of a render.
pub(super) fn desk_with_a_map() -> Desk {
    let desk = Desk::new();
    desk.save("art/tile.png", &solid([1000, 2], RED));
    desk.write(
        "maps/road.tmx",
        r#"<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="1000" tileheight="2">
          <tileset firstgid="1" name="t" tilewidth="1000" tileheight="2" tilecount="1" columns="1">
            <image source="../art/tile.png" width="1000" height="2"/>
          </tileset>
          <layer name="road" width="3" height="1"><data encoding="csv">1,0,1</data></layer>
          <objectgroup name="marks"><object id="1" name="start&#x9b;" x="4" y="1"><point/></object></objectgroup>
        </map>"#,
    );
    desk
}

#[test]
fn a_map_is_rendered_whole_or_fitted() {
    let desk = desk_with_a_map();
    for (options, [width, height]) in [(&[][..], [3000, 2]), (&["--size", "1500x1"], [1500, 1])] {
        desk.succeed([&["render", "maps/road.tmx", "-o", "out.png"], options].concat());
        let expected =
            Image::from_fn([width, height], |x, _| if x * 3 / width == 1 { Color::TRANSPARENT } else { RED });
        assert_eq!(Image::open(desk.path("out.png")).unwrap(), expected.unwrap());
    }
}

#[test]
fn a_map_is_listed() {
    let desk = desk_with_a_map();
    let text = desk.succeed(["inspect", "maps/road.tmx"]).out;
    for line in ["road: 3000x2 at (0, 0)", "road   2 tiles", r"1 start\u{9b}  point at (4, 1)"] {
        assert!(text.contains(line), "{text}");
    }
    let json: serde_json::Value = desk.succeed(["inspect", "maps/road.tmx", "--json"]).out.parse().unwrap();
    assert_eq!(json["levels"][0]["layers"][1]["objects"][0]["position"], serde_json::json!([4, 1]));
}

#[test]
fn what_cannot_be_done_to_a_map_is_said_and_nothing_is_written() {
    let desk = desk_with_a_map();
    desk.write("empty.tmx", "");
    for (command, cause) in [
        ("render maps/road.tmx -o art/tile.png", "is an input"),
        ("render maps/road.tmx -o out.png --level lane", "only road"),
        ("render maps/road.tmx -o out.png --size 90000x90000", "too large"),
        ("render empty.tmx -o out.png", "the file is empty"),
        ("unpack maps/road.tmx -o out.png", "this is a map, and `unpack` takes a sheet"),
        ("inspect maps/road.tmx --image art/tile.png", "this is a map"),
    ] {
        let outcome = desk.run(command.split(' '));
        assert!(outcome.code == 1 && outcome.err.contains(cause) && !desk.path("out.png").exists(), "{outcome:?}");
    }
}

#[test]
fn a_world_is_rendered_whole_or_a_map_of_it() {
    let desk = desk_with_a_map();
    desk.write(
        "maps/all.world",
        r#"{"maps": [{"fileName": "road.tmx"}, {"fileName": "road.tmx", "x": -1000, "y": 1}]}"#,
    );
    desk.succeed(["render", "maps/all.world", "-o", "out.png"]);
    let is_red = |x: u32, y| if x / 1000 % 2 == 1 { y < 2 } else { y > 0 };
    let expected = Image::from_fn([4000, 3], |x, y| if is_red(x, y) { RED } else { Color::TRANSPARENT });
    assert_eq!(Image::open(desk.path("out.png")).unwrap(), expected.unwrap());
    desk.succeed(["render", "maps/all.world", "-o", "out.png", "--level", "road"]);
    assert_eq!(Image::open(desk.path("out.png")).unwrap().size(), [3000, 2].into());
}

#[test]
fn a_file_is_known_by_its_structure_and_not_by_its_names() {
    let desk = Desk::new();
    desk.save("page.png", &solid([1, 1], RED));
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let frames =
        ["infinite", "jsonVersion", "orientation", "tilewidth", "entities"].map(|name| format!("{name:?}: {frame}"));
    desk.write("a.tmx", format!(r#"{{"frames": {{{}}}, "meta": {{"image": "page.png"}}}}"#, frames.join(",")));
    desk.write("b.xml", r#"<TextureAtlas imagePath="page.png"><!-- <map of the town> --></TextureAtlas>"#);
    for (file, format) in [("a.tmx", "TexturePacker JSON"), ("b.xml", "Starling XML")] {
        assert!(desk.succeed(["inspect", file]).out.contains(format));
    }
}
