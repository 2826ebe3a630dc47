//! Tiled's worlds.

use super::*;

const TILES: &[u8] = include_bytes!("tiles.tsx");

fn room(gid: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="tiles.tsx"/><layer><data encoding="csv">{gid}</data></layer>
        <objectgroup><object id="1" x="1" y="1"/></objectgroup></map>"#
    )
}

#[test]
fn maps_are_listed_or_found_by_a_pattern_and_share_their_tiles() -> Result {
    let world = r#"{"maps": [{"fileName": "hub.tmx", "x": 4, "y": 0}],
        "patterns": [{"regexp": "^r(-?\\d+)_(-?\\d+)\\.tmx$", "multiplierX": 2, "multiplierY": 2, "offsetX": 2}]}"#;
    let (rooms, page) = ([1, 2, 4].map(room), paint([8, 2], |x, _| COLORS[x as usize / 2]).encode_png()?);
    let [hub, first, second] = rooms.each_ref().map(String::as_bytes);
    let files =
        [("hub.tmx", hub), ("r0_1.tmx", second), ("r-1_0.tmx", first), ("tiles.tsx", TILES), ("tiles.png", &page)];
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut levels = MapFile::read(&atlas, "land.world", world.as_bytes(), &mut Files::embedded(&files))?.levels;

    let names: Vec<_> = levels.iter().map(|level| [&level.world, &level.name]).collect();
    assert_eq!(names, [["land", "hub"], ["land", "r-1_0"], ["land", "r0_1"]]);
    assert_eq!(
        (atlas.contents().pages().len(), levels[2].objects().next().unwrap().position),
        (1, Vec2::new(3.0, 3.0))
    );
    levels.iter_mut().try_for_each(|level| level.show(Rect::new([0.0, 0.0], [6.0, 4.0])))?;
    let expected = boxes([6, 4], &[(4..6, 0..2, RED), (0..2, 0..2, GREEN), (2..4, 2..4, YELLOW)]);
    assert_image(&draw([6, 4], &mut levels), &expected, 0, "the world");
    Ok(())
}

#[test]
fn a_broken_world_says_why() {
    let others = [("a.tmx", &*room(1).replace("orthogonal", "")), ("tiles.tsx", include_str!("tiles.tsx"))];
    for (world, cause) in [
        (r#"{"maps": [{"fileName": "b.tmx"}]}"#, r#""b.tmx": there is no such file"#),
        (r#"{"maps": [{"fileName": "a.tmx"}]}"#, "map: a.tmx: line 1, column 1: the map has no `orientation`"),
        (r#"{"maps": [{"fileName": "tiles.tsx"}]}"#, "this is no map"),
        (r#"{"patterns": [{"regexp": "(a)(b)"}]}"#, "cannot list"),
        (r#"{"maps": []}"#, "lists no maps"),
    ] {
        let message = read(&Atlas::new(), world, &others).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
