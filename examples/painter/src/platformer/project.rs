//! The LDtk project, with the fields that version 1.5.3 of the editor writes.

use serde_json::{Value, json};
use spriggan::{Result, prelude::*};

use super::{
    backdrop::SQUARE,
    plan::{CELLS, PLANS, Plan},
    scenery,
};
use crate::canvas::{Canvas, blank, in_grid};

const WIDTH: i32 = CELLS[0] * 16;
const HEIGHT: i32 = CELLS[1] * 16;
const TILE_COLUMNS: i32 = 32;
const GREETING: &str =
    "The [#ffd868]beacon[/] has gone dark, little one. Carry your flame through the [wave][#98f0f0]crypt[/][/]!";
/// From the front: each with its type, its tile set and its parallax.
const LAYERS: [(&str, &str, Option<usize>, f64); 8] = [
    ("Entities", "Entities", None, 0.0),
    ("Ground", "Tiles", Some(0), 0.0),
    ("Collision", "IntGrid", None, 0.0),
    ("Walls", "Tiles", Some(0), 0.0),
    ("Near_pines", "Tiles", Some(1), 0.5),
    ("Far_pines", "Tiles", Some(1), 0.7),
    ("Mountains", "Tiles", Some(1), 0.88),
    ("Sky", "Tiles", Some(1), 1.0),
];
const TILE_SETS: [(&str, &str, i32); 2] = [("Tiles", "tiles.png", 16), ("Backdrop", "backdrop.png", SQUARE)];
/// Each with its letter in a plan, its size and its colour in the editor.
const ENTITIES: [(&str, u8, [i32; 2], &str); 8] = [
    ("Hero", b'H', [10, 18], "#63C74D"),
    ("Torch", b't', [10, 18], "#F77622"),
    ("Ember", b'*', [12, 16], "#FEAE34"),
    ("Crystal", b'c', [16, 16], "#2CE8F5"),
    ("Owl", b'O', [16, 16], "#E4A672"),
    ("Bat", b'b', [12, 12], "#68386C"),
    ("Gate", b'G', [16, 32], "#8B9BB4"),
    ("Beacon", b'F', [40, 40], "#FEE761"),
];
/// Each with what has it, and its type as the editor shows and stores it.
const FIELDS: [(&str, &str, &str, &str); 4] = [
    ("ambient", "Level", "Color", "F_Color"),
    ("says", "Owl", "Multilines", "F_Text"),
    ("flies_to", "Bat", "Point", "F_Point"),
    ("leads_to", "Gate", "EntityRef", "F_EntityRef"),
];
/// Where the numbers of each kind of definition start. The levels have those from zero.
const LAYER_UID: usize = 10;
const TILE_SET_UID: usize = 20;
const ENTITY_UID: usize = 30;
const FIELD_UID: usize = 40;

/// The project, and the picture of the tiles that it uses.
pub(super) fn ldtk() -> Result<(Value, Image)> {
    let mut tiles = Vec::new();
    let levels = (0..PLANS.len()).map(|number| level(number, &mut tiles)).collect::<Result<Vec<_>>>()?;
    let picture = in_grid(&tiles, TILE_COLUMNS as u32)?;
    let sizes = [picture.size().as_ivec2().to_array(), [3 * SQUARE, 8 * SQUARE]];
    let definitions = json!({
        "layers": (0..LAYERS.len()).map(layer_definition).collect::<Value>(),
        "entities": (0..ENTITIES.len()).map(entity_definition).collect::<Value>(),
        "tilesets": [tile_set(0, sizes[0]), tile_set(1, sizes[1])],
        "enums": [], "externalEnums": [], "levelFields": fields_of("Level").map(field_definition).collect::<Value>(),
    });
    let project = json!({
        "__header__": {
            "fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json", "appVersion": "1.5.3",
            "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "url": "https://ldtk.io",
        },
        "iid": iid(0, 0, 0), "dummyWorldIid": iid(0, 0, 1), "jsonVersion": "1.5.3", "appBuildId": 473_702,
        "nextUid": 50, "identifierStyle": "Capitalize", "worldLayout": "Free", "worldGridWidth": 256,
        "worldGridHeight": 256, "defaultLevelWidth": WIDTH, "defaultLevelHeight": HEIGHT, "defaultPivotX": 0.5,
        "defaultPivotY": 1, "defaultGridSize": 16, "defaultEntityWidth": 16, "defaultEntityHeight": 16,
        "bgColor": "#40465B", "defaultLevelBgColor": "#0B0D26", "imageExportMode": "None", "backupLimit": 10,
        "levelNamePattern": "Level_%idx", "minifyJson": true, "exportLevelBg": true, "flags": ["UseMultilinesType"],
        "defs": definitions, "levels": levels,
    });
    let unset = [
        "pngFilePattern backupRelPath tutorialDesc",
        "externalLevels exportTiled simplifiedExport backupOnSave",
        "",
        "toc customCommands worlds",
    ];
    Ok((with_unset(project, unset), picture))
}

/// Adds the fields that are null, false, zero and empty lists.
fn with_unset(mut object: Value, names: [&str; 4]) -> Value {
    for (names, value) in names.into_iter().zip([Value::Null, json!(false), json!(0), json!([])]) {
        names.split_whitespace().for_each(|name| object[name] = value.clone());
    }
    object
}

/// `kind` is 1 for a level, 2 for a layer and 3 for an entity.
fn iid(kind: u8, level: usize, number: usize) -> String {
    format!("5b1663a0-{kind:04}-11ef-8{level:03}-{number:012}")
}

fn fields_of(owner: &str) -> impl Iterator<Item = (&str, &str, &str, usize)> {
    let own = FIELDS.into_iter().zip(FIELD_UID..).filter(move |(field, _)| field.1 == owner);
    own.map(|((name, _, shown, stored), uid)| (name, shown, stored, uid))
}

fn tile_set(number: usize, [width, height]: [i32; 2]) -> Value {
    let (name, path, grid) = TILE_SETS[number];
    let set = json!({
        "identifier": name, "uid": TILE_SET_UID + number, "relPath": path, "tileGridSize": grid,
        "pxWid": width, "pxHei": height, "__cWid": width / grid, "__cHei": height / grid,
    });
    with_unset(
        set,
        [
            "embedAtlas tagsSourceEnumUid cachedPixelData",
            "",
            "spacing padding",
            "tags enumTags customData savedSelections",
        ],
    )
}

fn layer_definition(number: usize) -> Value {
    let (name, kind, set, parallax) = LAYERS[number];
    let values = [(1, "wall", "#8B9BB4"), (2, "ledge", "#B86F50"), (3, "thorns", "#E43B44")]
        .into_iter()
        .filter(|_| kind == "IntGrid");
    let values = values.map(|(value, name, color)| {
        json!({ "value": value, "identifier": name, "color": color, "tile": null, "groupUid": 0 })
    });
    let layer = json!({
        "__type": kind, "type": kind, "identifier": name, "uid": LAYER_UID + number,
        "gridSize": TILE_SETS[set.unwrap_or(0)].2, "displayOpacity": 1, "inactiveOpacity": 1,
        "canSelectWhenInactive": true, "renderInWorldView": true, "parallaxFactorX": parallax,
        "parallaxFactorY": parallax, "intGridValues": values.collect::<Value>(),
        "tilesetDefUid": set.map(|set| TILE_SET_UID + set),
    });
    with_unset(
        layer,
        [
            "doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid biomeFieldUid",
            "hideInList hideFieldsWhenInactive parallaxScaling useAsyncRender",
            "guideGridWid guideGridHei pxOffsetX pxOffsetY tilePivotX tilePivotY",
            "requiredTags excludedTags uiFilterTags intGridValuesGroups autoRuleGroups",
        ],
    )
}

fn field_definition((name, shown, stored, uid): (&str, &str, &str, usize)) -> Value {
    let display = match shown {
        "Point" => "PointPath",
        "EntityRef" => "RefLinkBetweenCenters",
        _ => "ValueOnly",
    };
    let field = json!({
        "identifier": name, "uid": uid, "__type": shown, "type": stored, "canBeNull": true,
        "editorDisplayMode": display, "editorDisplayScale": 1, "editorDisplayPos": "Above",
        "editorLinkStyle": "CurvedArrow", "editorShowInWorld": true, "editorCutLongValues": true,
        "allowOutOfLevelRef": true, "allowedRefs": "OnlySame",
    });
    with_unset(
        field,
        [
            "doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix editorTextPrefix min max regex \
         acceptFileTypes defaultOverride textLanguageMode allowedRefsEntityUid tilesetUid",
            "isArray editorAlwaysShow useForSmartColor exportToToc searchable symmetricalRef autoChainRef",
            "",
            "allowedRefTags",
        ],
    )
}

fn entity_definition(number: usize) -> Value {
    let (name, _, [width, height], color) = ENTITIES[number];
    let fields = fields_of(name).map(field_definition);
    let entity = json!({
        "identifier": name, "uid": ENTITY_UID + number, "width": width, "height": height, "color": color, "pivotX": 0.5,
        "pivotY": 1, "tileOpacity": 1, "fillOpacity": 0.3, "lineOpacity": 1, "renderMode": "Rectangle",
        "showName": true, "tileRenderMode": "FitInside", "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
        "fieldDefs": fields.collect::<Value>(),
    });
    with_unset(
        entity,
        [
            "doc minWidth maxWidth minHeight maxHeight tilesetId tileRect uiTileRect",
            "exportToToc allowOutOfBounds resizableX resizableY keepAspectRatio hollow",
            "maxCount",
            "tags nineSliceBorders",
        ],
    )
}

fn level(number: usize, tiles: &mut Vec<Image>) -> Result<Value> {
    let (plan, mut layers) = (&PLANS[number], Vec::new());
    for (index, (name, kind, set, _)) in LAYERS.into_iter().enumerate() {
        let (_, path, grid) = TILE_SETS[set.unwrap_or(0)];
        let layer = json!({
            "__identifier": name, "__type": kind, "__cWid": WIDTH / grid, "__cHei": HEIGHT / grid, "__gridSize": grid,
            "__opacity": 1, "__tilesetDefUid": set.map(|set| TILE_SET_UID + set), "__tilesetRelPath": set.map(|_| path),
            "iid": iid(2, number, index), "levelId": number, "layerDefUid": LAYER_UID + index,
            "visible": kind != "IntGrid",
        });
        let mut layer = with_unset(
            layer,
            [
                "overrideTilesetUid",
                "",
                "__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed",
                "optionalRules intGridCsv autoLayerTiles gridTiles entityInstances",
            ],
        );
        let value = |letter| b"#B=^".iter().position(|&solid| solid == letter).map_or(0, |place| place.max(1));
        // The second level's backdrop is one square along, which puts the moon beside the beacon.
        let column = |cell: i32| (cell + 2 * number as i32) % 3;
        let square = |cell: i32| tile(cell, (7 - index as i32) * 6 + cell / 6 * 3 + column(cell), SQUARE, 3);
        match name {
            "Entities" => layer["entityInstances"] = plan.cells().filter_map(|cell| entity(number, cell)).collect(),
            "Collision" => layer["intGridCsv"] = plan.cells().map(|(.., letter)| value(letter)).collect(),
            "Ground" => layer["gridTiles"] = cut(plan, &scenery::front(plan)?, tiles)?,
            "Walls" => layer["gridTiles"] = cut(plan, &scenery::back(plan)?, tiles)?,
            _ => layer["gridTiles"] = (0..12).map(square).collect(),
        }
        layers.push(layer);
    }
    let (neighbour, side) = [(1, "e"), (0, "w")][number];
    let level = json!({
        "identifier": plan.name, "iid": iid(1, number, 0), "uid": number, "worldX": number as i32 * WIDTH,
        "pxWid": WIDTH, "pxHei": HEIGHT, "__bgColor": "#0B0D26", "__smartColor": "#797A88", "bgPivotX": 0.5,
        "bgPivotY": 0.5, "layerInstances": layers, "__neighbours": [{ "levelIid": iid(1, neighbour, 0), "dir": side }],
        "fieldInstances": [{
            "__identifier": "ambient", "__type": "Color", "__value": format!("#{:06X}", plan.ambient), "__tile": null,
            "defUid": FIELD_UID, "realEditorValues": [{ "id": "V_Int", "params": [plan.ambient] }],
        }],
    });
    Ok(with_unset(
        level,
        ["bgColor bgRelPath bgPos __bgPos externalRelPath", "useAutoIdentifier", "worldY worldDepth", ""],
    ))
}

/// Tile `number` of a set that is `columns` wide, in a layer's `cell`.
fn tile(cell: i32, number: i32, grid: i32, columns: i32) -> Value {
    let place = |number: i32, columns: i32| [number % columns * grid, number / columns * grid];
    json!({ "px": place(cell, WIDTH / grid), "src": place(number, columns), "f": 0, "t": number, "d": [cell], "a": 1 })
}

/// Cuts a layer's picture into tiles, and adds those that are new to `tiles`.
fn cut(plan: &Plan, picture: &Image, tiles: &mut Vec<Image>) -> Result<Value> {
    let mut placed = Vec::new();
    for (column, row, _) in plan.cells() {
        let mut cell = blank([16, 16])?;
        cell.shade(0..16, 0..16, |x, y| picture.pixel([(column * 16 + x) as u32, (row * 16 + y) as u32]));
        if cell.pixels().iter().any(|color| color.a > 0) {
            let known = tiles.iter().position(|tile| tile.pixels() == cell.pixels());
            placed.push(tile(row * CELLS[0] + column, known.unwrap_or(tiles.len()) as i32, 16, TILE_COLUMNS));
            tiles.extend(known.is_none().then_some(cell));
        }
    }
    Ok(placed.into())
}

fn entity(level: usize, (column, row, letter): (i32, i32, u8)) -> Option<Value> {
    let number = ENTITIES.iter().position(|entity| entity.1 == letter)?;
    let (name, _, [width, height], color) = ENTITIES[number];
    let iid_at = |level, column, row| iid(3, level, (row * CELLS[0] + column) as usize);
    let next_gate = PLANS.get(level + 1).and_then(|plan| plan.cells().find(|cell| cell.2 == b'G'));
    let fields = fields_of(name).map(|(name, kind, _, uid)| {
        let (value, text) = match (kind, next_gate) {
            ("Multilines", _) => (json!(GREETING), Some(GREETING.to_owned())),
            ("Point", _) => (json!({ "cx": column + 5, "cy": row }), Some(format!("{},{row}", column + 5))),
            (_, Some((column, row, _))) => {
                let gate = iid_at(level + 1, column, row);
                let (layer, level, world) = (iid(2, level + 1, 0), iid(1, level + 1, 0), iid(0, 0, 1));
                (json!({ "entityIid": gate, "layerIid": layer, "levelIid": level, "worldIid": world }), Some(gate))
            }
            _ => (Value::Null, None),
        };
        let edited: Value = text.into_iter().map(|text| json!({ "id": "V_String", "params": [text] })).collect();
        json!({
            "__identifier": name, "__type": kind, "__value": value, "__tile": null, "defUid": uid,
            "realEditorValues": edited,
        })
    });
    let (x, y) = (column * 16 + 8, row * 16 + 16);
    Some(json!({
        "__identifier": name, "__grid": [column, row], "__pivot": [0.5, 1], "__tags": [], "__tile": null,
        "__smartColor": color, "iid": iid_at(level, column, row), "width": width, "height": height,
        "defUid": ENTITY_UID + number, "px": [x, y], "fieldInstances": fields.collect::<Value>(),
        "__worldX": level as i32 * WIDTH + x, "__worldY": y,
    }))
}
