use std::time::Duration;

use spriggan::map::{Property, Shape};

use super::*;

/// The second is Tiled's own export of the first.
const GLADES: [&str; 2] = [include_str!("glade.tmx"), include_str!("glade.tmj")];
const BESIDE: [(&str, &str); 2] = [("tiles.tsx", include_str!("tiles.tsx")), ("well.tx", include_str!("well.tx"))];

fn two_by_two(is_infinite: bool, data: &str) -> String {
    let infinite = u8::from(is_infinite);
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2" infinite="{infinite}">
        <tileset firstgid="1" source="tiles.tsx"/><layer name="only" width="2" height="2">{data}</layer></map>"#
    )
}

#[test]
fn groups_pictures_and_tile_objects_are_drawn() {
    for glade in GLADES {
        let mut level = level_of(glade, &BESIDE);
        for box_color in [BLUE, GREEN] {
            let mut parts: Vec<_> =
                (0..5).map(|step| (2 * step..2 * step + 2, 0..2, COLORS[step as usize % 4])).collect();
            parts.extend([
                (2..4, 2..4, Color::rgb(64, 0, 0)),
                (6..8, 2..4, Color::rgb(64, 128, 0)),
                (0..4, 5..8, box_color),
            ]);
            assert_image(&export(&mut level), &boxes([10, 8], &parts), 1, "the glade");
            level.advance(Duration::from_millis(100));
        }
    }
}

#[test]
fn a_layer_with_parallax_lags_behind_the_camera() -> Result {
    let mut level = level_of(GLADES[0], &BESIDE);
    // The camera's middle is at 104, so the sky has come along by 52, and its texel 48 is at the left.
    level.show(Rect::from_corners([100.0, 0.0], [108.0, 2.0]))?;
    let image = draw_with(&mut SpriteRenderer::new().with_camera(View::at([100.0, 0.0])), [8, 2], &mut level);
    assert_image(&image, &paint([8, 2], |x, _| COLORS[x as usize / 2]), 0, "the sky");
    Ok(())
}

#[test]
fn objects_and_properties_reach_the_game() {
    for level in GLADES.map(|glade| level_of(glade, &BESIDE)) {
        assert_eq!(level.properties["title"].as_str(), Some("<Glade> & co"));
        let ground = level.layer("ground").unwrap();
        assert_eq!((&*ground.groups, &ground.properties["depth"]), (&["land".to_owned()][..], &Property::Int(3)));
        let map = ground.tile_map().unwrap();
        assert_eq!(map.kind_at(map.cell_at([6.5, 2.5])).unwrap().properties["solid"], Property::Bool(true));

        let [crated, fence, well] = &level.layer("things").unwrap().objects[..] else { panic!("there are three") };
        assert_eq!((&*crated.class, crated.position, crated.sprite.is_some()), ("box", Vec2::new(0.0, 8.0), true));
        assert_eq!(fence.shape, Shape::Polyline(vec![Vec2::ZERO, Vec2::new(2.0, -1.0)]));
        assert_eq!(fence.properties["guards"].as_str(), Some(&*crated.id));
        assert_eq!((&*fence.class, fence.properties["height"].as_float()), ("wall", Some(1.5)));
        assert_eq!((&*well.name, &well.shape, well.size), ("well", &Shape::Ellipse, Vec2::new(3.0, 2.0)));
    }
}

#[test]
fn closing_tags_in_full_change_nothing() {
    let in_full = |text: &str| {
        let line = |line: &str| match line.trim().strip_suffix("/>") {
            Some(tag) => format!("{tag}>\n</{}>", tag[1..].split(' ').next().unwrap()),
            None => line.to_owned(),
        };
        text.lines().map(line).collect::<String>()
    };
    let beside = BESIDE.map(|(_, text)| in_full(text));
    let mut level = level_of(&in_full(GLADES[0]), &[("tiles.tsx", &beside[0]), ("well.tx", &beside[1])]);
    let mut plain = level_of(GLADES[0], &BESIDE);
    let described = |level: &Level| {
        let objects = level.objects().map(|object| (object.shape.clone(), object.properties.clone()));
        let clips = level.tile_set.kinds().iter().map(|kind| kind.clip.as_ref().map(|clip| clip.duration()));
        (objects.collect::<Vec<_>>(), clips.collect::<Vec<_>>())
    };
    assert_eq!(described(&level), described(&plain));
    assert_image(&export(&mut level), &export(&mut plain), 0, "the glade");
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let expected = boxes([4, 4], &[(0..2, 0..2, RED), (2..4, 0..2, GREEN), (2..4, 2..4, YELLOW)]);
    for (attributes, cells) in [
        ("", r#"<tile gid="1"/><tile gid="2"/><tile/><tile gid="4"/>"#),
        (r#"encoding="csv""#, "1,2,\r\n0,4"),
        (r#"encoding="base64""#, "\n AQAAAAIAAAAAAAAABAAAAA==\n"),
        (r#"encoding="base64" compression="zlib""#, "eJxjZGBgYGKAABYgBgAASAAI"),
        (r#"encoding="base64" compression="gzip""#, "H4sIAAAAAAACA2NkYGBgYoAAFiAGAAzTiiEQAAAA"),
        (r#"encoding="base64" compression="zstd""#, "KLUv/SAQgQAAAQAAAAIAAAAAAAAABAAAAA=="),
    ] {
        let chunk = format!(r#"<chunk x="-32" y="16" width="2" height="2">{cells}</chunk>"#);
        for (is_infinite, data, corner) in [(false, cells, [0.0, 0.0]), (true, &chunk, [-64.0, 32.0])] {
            let mut level = level_of(&two_by_two(is_infinite, &format!("<data {attributes}>{data}</data>")), &BESIDE);
            // Tiled measures an infinite map in squares of 16 cells.
            let size = if is_infinite { [32; 2] } else { [4; 2] };
            assert_eq!(level.bounds.min, corner.into());
            assert_image(&export(&mut level), &placed(&expected, [0, 0], size, BLACK), 0, attributes);
        }
    }
}

#[test]
fn a_broken_map_says_why_and_adds_nothing() {
    let (atlas, csv) = (Atlas::new(), |cells| two_by_two(false, &format!(r#"<data encoding="csv">{cells}</data>"#)));
    for (map, cause) in [
        (csv("1,2,3"), "only"),
        (csv("1,2,x,4"), "only"),
        (csv("1,2,3,4").replace(r#"firstgid="1""#, r#"firstgid="3""#), "cell (0, 0): no tile set has the tile 1"),
        (csv("1,2,3,4").replace("orthogonal", "round"), "line 1, column 1: the orientation \"round\" is unknown"),
        (csv("1,2,3,4").replace("tiles.tsx", "lost.tsx"), "line 2, column 9: \"lost.tsx\": there is no such file"),
        (csv("1,2,3,4").replace("</map>", ""), "map"),
        ("{}".to_owned(), "not a Tiled map"),
        ("{ height: 2".to_owned(), "line 1, column 3: key must be a string"),
        (csv("1,2,3,4").replacen("width", "wide", 1), "the map has no `width`"),
    ] {
        let message = read(&atlas, map, &BESIDE).unwrap_err().to_string();
        assert!(message.contains(cause) && atlas.contents().pages().is_empty(), "{message}");
    }
}

#[test]
fn no_damage_to_a_map_panics() {
    let whole = GLADES[0].replace(r#"<tileset firstgid="1" source="tiles.tsx"/>"#, &BESIDE[0].1[39..]);
    let embedded = whole.replace("<tileset ", r#"<tileset firstgid="1" margin="0" spacing="0" "#);
    let staggered = ["isometric", "staggered"].map(|kind| embedded.replace("orthogonal", kind));
    let infinite =
        two_by_two(true, r#"<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data>"#);
    for map in [GLADES[1], &embedded, &staggered[0], &staggered[1], &infinite] {
        assert!((100..900).contains(&survivors_of_damage(map, &BESIDE)));
    }
}
