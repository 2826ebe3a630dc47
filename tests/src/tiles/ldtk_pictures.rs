//! The fields of an LDtk project that change its picture.

use serde_json::{Value, json};

use super::*;

/// One level of 8x6, with these fields of its own, of its only layer, and of the definition of its only entity.
fn project(level: Value, layer: Value, entity: Value) -> MapFile {
    let with = |mut base: Value, more: Value| {
        base.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        base
    };
    let layer = with(
        json!({ "__identifier": "Only", "__type": "Tiles", "__cWid": 4, "__gridSize": 2, "layerDefUid": 1 }),
        layer,
    );
    let sets = json!([
        { "uid": 2, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 2 },
        { "uid": 3, "identifier": "Wide", "relPath": "./tiles.png", "tileGridSize": 4 },
        { "uid": 4, "identifier": "Icons", "embedAtlas": "LdtkIcons", "tileGridSize": 2 },
    ]);
    let project = json!({
        "jsonVersion": "1.5.3",
        "defs": { "layers": [], "tilesets": sets, "entities": [with(json!({ "uid": 5 }), entity)] },
        "levels": [with(json!({ "identifier": "Room", "pxWid": 8, "pxHei": 6, "layerInstances": [layer] }), level)],
    });
    read(&Atlas::with_sampling(Sampling::NEAREST), project.to_string(), &[]).unwrap()
}

/// Its tile is the whole picture, and its top left is at (0, 0) whatever its pivot.
fn entity(size: [u32; 2], pivot: [f32; 2], tile_set: u32, definition: Value) -> MapFile {
    let (px, tile) =
        (UVec2::from(size).as_vec2() * Vec2::from(pivot), json!({ "tilesetUid": tile_set, "w": 8, "h": 2 }));
    let entity = json!({
        "__identifier": "Sign", "defUid": 5, "px": px.to_array(), "__pivot": pivot, "width": size[0], "height": size[1], "__tile": tile
    });
    project(json!({ "pxWid": 16 }), json!({ "__type": "Entities", "entityInstances": [entity] }), definition)
}

/// Each row of the picture as letters, with a dot for nothing.
fn letters(image: &Image) -> Vec<String> {
    let letter = |color| COLORS.iter().position(|own| own == color).map_or('.', |number| b"rgby"[number].into());
    let rows = image.pixels().chunks(image.size().x as usize).map(|row| row.iter().map(letter).collect::<String>());
    let mut rows: Vec<_> = rows.map(|row| row.trim_end_matches('.').to_owned()).collect();
    rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
    rows
}

#[test]
fn an_entity_has_its_picture_in_every_mode_and_is_drawn_only_if_the_game_asks() -> Result {
    for (mode, size, pivot, expected) in [
        ("Stretch", [4, 3], [0.0, 0.0], &["rgby"; 3][..]),
        ("FitInside", [4, 3], [0.0, 1.0], &["", "", "rgby"]),
        ("Cover", [8, 4], [0.5, 0.5], &["ggggbbbb"; 4]),
        ("Repeat", [11, 3], [1.0, 1.0], &["rrggbbyyrrg"; 3]),
        ("FullSizeCropped", [3, 3], [1.0, 0.0], &["byy"; 2]),
        ("FullSizeUncropped", [3, 3], [0.0, 0.0], &["rrggbbyy"; 2]),
        ("NineSlice", [13, 3], [0.5, 0.0], &["rrggbbggbbgyy"; 3]),
    ] {
        let mut level = entity(size, pivot, 2, json!({ "tileRenderMode": mode, "nineSliceBorders": [1, 2, 0, 2] }))
            .levels
            .remove(0);
        assert_filled(&export(&mut level), BLACK, 0, mode);
        let layer = &mut level.layers[0];
        layer.sprites.extend(layer.objects[0].picture.clone())?;
        assert_eq!(
            layer.sprites.atlas().frame(layer.objects[0].frame.unwrap())?.borders.is_some(),
            mode == "NineSlice"
        );
        assert_eq!(letters(&export(&mut level)), expected, "{mode}");
    }
    let mut faded = entity([8, 2], [0.0, 0.0], 2, json!({ "tileOpacity": 0.5 })).levels.remove(0);
    let layer = &mut faded.layers[0];
    layer.sprites.extend(layer.objects[0].picture.clone())?;
    assert!(difference(pixel(&export(&mut faded), 0, 0), Color::rgb(128, 0, 0)) <= 1);
    Ok(())
}

#[test]
fn a_background_repeats_over_its_level_and_no_further() {
    let place = json!({ "topLeftPx": [3, 1], "scale": [1, 1], "cropRect": [0, 0, 8, 2] });
    let level = json!({ "pxWid": 14, "pxHei": 3, "worldDepth": 2, "bgRelPath": "tiles.png", "bgPos": "Repeat", "__bgPos": place });
    let mut level = project(level, json!({}), json!({})).levels.remove(0);
    level.bounds.max += 3.0;
    assert_eq!((letters(&export(&mut level)), level.depth), (vec!["byyrrggbbyyrrg".to_owned(); 3], 2));
}

#[test]
fn the_edge_of_a_level_cuts_its_tiles() {
    let tile = |x, flips| json!({ "px": [x, 0], "src": [0, 0], "f": flips });
    let layer =
        json!({ "__tilesetDefUid": 3, "__gridSize": 4, "__pxTotalOffsetX": -1, "gridTiles": [tile(0, 0), tile(4, 1)] });
    let mut level = project(json!({ "pxWid": 6, "pxHei": 1 }), layer, json!({})).levels.remove(0);
    level.bounds = level.bounds.grown(1.0);
    assert_eq!(letters(&export(&mut level)), ["", ".rggggr"]);
}

#[test]
fn what_is_not_drawn_is_warned_of_by_name() {
    let pivoted = include_str!("cave.ldtk")
        .replace(r#""uid": 1"#, r#""uid": 1, "tilePivotX": 1"#)
        .replace("externalRelPath", "x");
    let numbers = project(json!({}), json!({ "__type": "IntGrid", "intGrid": [{ "coordId": 5, "v": 0 }] }), json!({}));
    assert_eq!([[0, 0], [1, 1]].map(|cell| numbers.levels[0].layers[0].value(cell)), [0, 1]);
    for (file, name) in [
        (numbers, "intGridValues"),
        (read(&Atlas::new(), pivoted, &[]).unwrap(), "tilePivotX"),
        (entity([2, 2], [0.0, 0.0], 4, json!({})), "embedAtlas"),
        (entity([2, 2], [0.0, 0.0], 2, json!({ "tileRenderMode": "Spiral" })), "tileRenderMode"),
    ] {
        assert!(matches!(&file.warnings[..], [only] if only.contains(name)), "{:?}", file.warnings);
    }
}
