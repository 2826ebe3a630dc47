use spriggan::map::Property;

use super::*;

const CAVE: &str = include_str!("cave.ldtk");
const SHAFT: [(&str, &str); 1] = [(
    "cave/shaft.ldtkl",
    r#"{ "identifier": "Shaft", "worldX": 0, "worldY": 0, "pxWid": 2, "pxHei": 2, "layerInstances": [],
        "fieldInstances": [{ "__identifier": "dark", "__type": "Bool", "__value": true }] }"#,
)];

#[test]
fn tiles_stack_fade_and_leave_their_cells() {
    let expected = boxes([6, 4], &[(0..2, 1..3, Color::rgb(127, 128, 0)), (3..5, 2..4, BLUE)]);
    assert_image(&export(&mut level_of(CAVE, &SHAFT)), &expected, 1, "the cave");
}

#[test]
fn entities_fields_and_numbers_reach_the_game() -> Result {
    let [cave, shaft] = &read(&Atlas::new(), CAVE, &SHAFT)?.levels[..] else { panic!("there are two levels") };
    assert_eq!(
        (cave.bounds, cave.background),
        (Rect::from_corners([10.0, -4.0], [16.0, 0.0]), Some(Color::hex(0x102030)))
    );
    let (rock, chest) = (&cave.layers[0], cave.objects().next().unwrap());
    assert_eq!([[0, 0], [2, 1], [3, 0], [-1, 1]].map(|cell| rock.value(cell)), [1, 9, 0, 0]);
    assert_eq!((&*chest.class, chest.position, chest.pivot), ("Chest", Vec2::new(13.0, 0.0), Vec2::new(0.5, 1.0)));
    assert_eq!(chest.properties["coins"], Property::List(vec![Property::Int(5), Property::Int(7)]));
    assert_eq!(shaft.properties["dark"].as_bool(), Some(true));
    Ok(())
}

#[test]
fn a_broken_project_says_why_and_adds_nothing() {
    let atlas = Atlas::new();
    for (good, bad, cause) in [
        ("shaft.ldtkl", "lost.ldtkl", "lost.ldtkl"),
        ("\"src\": [4, 0]", "\"src\": [40, 0]", "Rock"),
        ("\"pxWid\": 6", "\"pxWid\": \"wide\"", "line 13"),
    ] {
        let message = read(&atlas, CAVE.replace(good, bad), &SHAFT).unwrap_err().to_string();
        assert!(message.contains(cause) && atlas.contents().pages().is_empty(), "{message}");
    }
    assert!((100..900).contains(&survivors_of_damage(CAVE, &SHAFT)));
}
