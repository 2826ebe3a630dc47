//! What one version of Tiled or another has written, and what Tiled forgives.

use std::time::Duration;

use spriggan::map::{Property, Shape};

use super::*;

const SET: &str =
    r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

/// A map of 3x2 cells.
fn map(attributes: &str, inside: &str) -> String {
    let orientation = if attributes.contains("orientation") { "" } else { r#"orientation="orthogonal""# };
    format!(r#"<map {orientation} {attributes} width="3" height="2" tilewidth="2" tileheight="2">{inside}</map>"#)
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

#[test]
fn a_map_from_0_9() {
    let inside = format!(
        r#"{SET}{}<imagelayer x="4" y="3"><image source="tiles.png" trans="ff0000"/></imagelayer>
        <objectgroup width="3" height="2"><object gid="3" x="0" y="4"/></objectgroup>"#,
        layer(r#"x="1" width="2" height="1""#, "4,2"),
    );
    let mut level = level_of(&format!("<!DOCTYPE map SYSTEM \"map.dtd\">{}", map(r#"version="1.0""#, &inside)), &[]);
    let expected = boxes(
        [10, 7],
        &[(2..4, 0..2, YELLOW), (4..6, 0..2, GREEN), (0..2, 2..4, BLUE), (6..8, 3..5, GREEN), (8..10, 3..5, BLUE)],
    );
    assert_image(&export(&mut level), &expected, 0, "the map");
    assert_eq!(level.objects().next().unwrap().size, Vec2::splat(2.0));
}

#[test]
fn an_oblique_map_is_skewed_and_its_tiles_are_not() {
    let inside = format!(r#"{SET}{}<objectgroup><object x="2" y="4"/></objectgroup>"#, layer("", "1,0,2,3,0,0"));
    let mut level = level_of(&map(r#"orientation="oblique" skewx="1" skewy="-1""#, &inside), &[]);
    assert_eq!(
        (level.bounds, level.objects().next().unwrap().position),
        (Rect::new([0.0, -3.0], [8.0, 7.0]), [4.0, 3.0].into())
    );
    // The bottom left of cell (x, y) is at (2x + y + 1, 2y + 2 - x), and the picture starts 3 higher.
    let expected = boxes([8, 7], &[(1..3, 3..5, RED), (5..7, 1..3, GREEN), (2..4, 5..7, BLUE)]);
    assert_image(&export(&mut level), &expected, 0, "the map");
    let tiles = level.layers[0].tile_map().unwrap();
    assert!([[0, 0], [2, 1], [-7, 4]].iter().all(|&cell| tiles.cell_at(tiles.center_of(cell)) == cell.into()));
}

#[test]
fn what_is_not_used_refuses_nothing() {
    let inside = format!(
        r#"<editorsettings><export target="?"/></editorsettings><novelty a="b"/>{SET}
        <tileset firstgid="10" source="lost.tsx"/><tileset firstgid="20" source="broken.tsx"/>
        <tileset firstgid="30" name="loose"><tile id="0"><image source="lost.png"/></tile>
          <tile id="5" x="6" width="2" height="2" terrain="x" probability="?"><image source="tiles.png" width="?"/></tile>
          <wangsets><wangset><wangtile wangid="?"/></wangset></wangsets></tileset>{}"#,
        layer(r#"id="?" locked="?" name="ground""#, "1,35,9,0,0,9"),
    );
    let (text, others) = (map(r#"nextobjectid="?" backgroundcolor="?""#, &inside), [("broken.tsx", "<tileset")]);
    let mut file = read(&Atlas::with_sampling(Sampling::NEAREST), &text, &others).unwrap();
    assert_image(
        &export(&mut file.levels[0]),
        &boxes([6, 4], &[(0..2, 0..2, RED), (2..4, 0..2, YELLOW)]),
        0,
        "the map",
    );
    let said = [
        "lost.tsx",
        "broken.tsx",
        "lost.png",
        "backgroundcolor",
        "2 in all, which are left out: the first is 9, at (2, 0)",
    ];
    assert!(
        file.warnings.len() == 5 && file.warnings.iter().zip(said).all(|(warning, part)| warning.contains(part)),
        "{:?}",
        file.warnings
    );

    for (gid, cause) in
        [("10", r#""lost.tsx": there is no"#), ("20", "broken.tsx: line 1"), ("30", r#"line 3, column 58: "lost.png""#)]
    {
        let message = read(&Atlas::new(), text.replace("35", gid), &others).unwrap_err().to_string();
        assert!(message.starts_with(r#"map: layer "ground": cell (1, 0): "#) && message.contains(cause), "{message}");
    }
}

#[test]
fn undecodable_bytes_refuse_only_what_is_kept() {
    let text = map("", &format!(r#"<!-- NOTE -->{}<objectgroup name="NAME"/>"#, SET.replace(r#""t""#, r#""NOTE""#)));
    let damaged = |word| text.split(word).map(str::as_bytes).collect::<Vec<_>>().join(&b"zo\xeb"[..]);
    assert!(read(&Atlas::new(), damaged("NOTE"), &[]).is_ok());
    assert!(read(&Atlas::new(), damaged("NAME"), &[]).unwrap_err().to_string().contains("save it as UTF-8"));
    let declared = [br#"<?xml version="1.0" encoding="windows-1252"?>"#.to_vec(), damaged("NAME")].concat();
    assert_eq!(read(&Atlas::new(), declared, &[]).unwrap().levels[0].layers[0].name, "zoë");
}

#[test]
fn a_small_picture_repeats_over_any_view_as_one_sprite() -> Result {
    let sky = r#"<imagelayer offsetx="3" repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>"#;
    let mut level = level_of(&map("", sky), &[]);
    level.show_flat(Rect::new([-4000.0, -4000.0], [8000.0, 8000.0]))?;
    let image = draw_with(&mut SpriteRenderer::new().with_camera(View::at([3203.0, 3900.0])), [64, 8], &mut level);
    assert_image(&image, &paint([64, 8], |x, _| COLORS[x as usize / 2 % 4]), 0, "the sky");
    assert_eq!(level.layers[0].sprites.len(), 1);
    Ok(())
}

#[test]
fn svg_is_refused_by_name() {
    let text = map("", &(SET.replace("tiles.png", "tiles.svg") + &layer("", "1,0,0,0,0,0")));
    let message = read(&Atlas::new(), text, &[("tiles.svg", "<?xml version='1.0'?><svg/>")]).unwrap_err().to_string();
    assert!(message.contains(r#""tiles.svg": this is SVG"#), "{message}");
}

#[test]
fn an_aseprite_file_is_a_tile_set() -> Result {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut file = words(&[202, 0, 0xa5e0, 1, 4, 2, 32]);
    file.resize(128, 0);
    // One layer, with two green pixels from (2, 1).
    let (frame, only) = ([74, 0, 0xf1fa, 2, 100, 0, 2, 0], [24, 0, 0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]);
    let cel = [34, 0, 0x2005, 0, 2, 1, 0x00ff, 0, 0, 0, 0, 2, 1, 0xff00, 0xff00, 0xff00, 0xff00];
    file.extend(words(&[&frame[..], &only, &cel].concat()));
    let text = map("", &(SET.replace("tiles.png", "art") + &layer("", "2,1,2,0,0,0")));
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut levels = MapFile::read(&atlas, "map", text.as_bytes(), &mut Files::embedded(&[("art", &file)]))?.levels;
    assert_image(&export(&mut levels[0]), &boxes([6, 4], &[(0..2, 1..2, GREEN), (4..6, 1..2, GREEN)]), 0, "the map");
    Ok(())
}

#[test]
fn an_object_takes_from_its_template_what_it_does_not_say() {
    let template = r#"{"type": "template", "tileset": {"firstgid": 7, "source": "../tiles.tsx"}, "object": {"gid": 10,
        "name": "coin", "class": "loot", "width": 4, "height": 2, "visible": true,
        "properties": [{"name": "a", "type": "int", "value": 1}, {"name": "b", "type": "int", "value": 2}]}}"#;
    let objects = r#"<objectgroup><object id="1" template="t/coin.tj" y="2"/>
        <object id="2" template="t/coin.tj" name="big" x="4" y="4" width="2" height="4">
        <properties><property name="b" type="int" value="3"/></properties></object></objectgroup>"#;
    let mut level = level_of(&map("", objects), &[("t/coin.tj", template), ("tiles.tsx", include_str!("tiles.tsx"))]);
    assert_image(&export(&mut level), &boxes([6, 4], &[(0..4, 0..2, YELLOW), (4..6, 0..4, YELLOW)]), 0, "the coins");
    let said: Vec<_> =
        level.objects().map(|it| (&*it.name, &*it.class, ["a", "b"].map(|key| it.properties[key].as_int()))).collect();
    assert_eq!(said, [("coin", "loot", [Some(1), Some(2)]), ("big", "loot", [Some(1), Some(3)])]);
}

#[test]
fn a_tile_object_keeps_its_shape_or_is_mirrored_across_its_diagonal() {
    let set = r#"<tileset firstgid="1" fillmode="preserve-aspect-fit"><tile id="0" width="4" height="2"><image source="tiles.png"/></tile></tileset>"#;
    for (object, parts) in [
        (r#"gid="1" y="4" width="4" height="4""#, [(0..2, 1..3, RED), (2..4, 1..3, GREEN)]),
        (r#"gid="536870913" x="1" y="4""#, [(1..3, 0..2, RED), (1..3, 2..4, GREEN)]),
        (r#"gid="1610612737" x="1" y="4""#, [(1..3, 0..2, GREEN), (1..3, 2..4, RED)]),
    ] {
        let mut level = level_of(&map("", &format!("{set}<objectgroup><object {object}/></objectgroup>")), &[]);
        assert_image(&export(&mut level), &boxes([6, 4], &parts), 0, object);
        assert!(matches!(level.objects().next().unwrap().shape, Shape::Tile(_)));
    }
}

#[test]
fn old_tiles_have_animations_and_properties_in_other_places() {
    let steps = [("frame0", 1), ("delay0", 5), ("frame1", 2), ("delay1", 10)]
        .map(|(name, value)| format!(r#"<property name="animation-{name}" value="{value}"/>"#));
    let tile = format!(
        r#"<tile id="0"><properties>{}</properties><objectgroup>
        <properties><property name="solid" value="yes"/></properties></objectgroup></tile></tileset>"#,
        steps.concat()
    );
    let mut level = level_of(&map("", &(SET.replace("</tileset>", &tile) + &layer("", "1,0,0,0,0,0"))), &[]);
    assert_eq!(level.tile_set.kinds()[0].properties["solid"], Property::Text("yes".into()));
    for color in [GREEN, BLUE, BLUE, GREEN] {
        assert_eq!(pixel(&export(&mut level), 0, 0), color);
        level.advance(Duration::from_millis(50));
    }
}
