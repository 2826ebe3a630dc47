//! Levels as data for a game: values, links, objects' shapes and what is solid.

use serde_json::Value;
use spriggan::map::{MapObject, Side, Solids};

use super::*;

fn objects_on(map: &str, objects: &str) -> Vec<MapObject> {
    let text = format!(r#"<map {map} width="4" height="4"><objectgroup offsetx="100">{objects}</objectgroup></map>"#);
    level_of(&text, &[]).objects().cloned().collect()
}

#[track_caller]
fn assert_points(found: &[Vec2], expected: &[[f32; 2]]) {
    let is_near = |(found, expected): (&Vec2, &[f32; 2])| found.abs_diff_eq((*expected).into(), 1e-3);
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?}");
}

#[test]
fn objects_give_their_shapes_in_the_world() {
    let flat = objects_on(
        r#"orientation="orthogonal" tilewidth="16" tileheight="16""#,
        r#"<object x="10" y="20" width="8" height="4" rotation="90"/>
           <object x="10" y="20" width="8" height="4"><ellipse/></object>
           <object x="10" y="20"><polyline points="0,0 5,-3"/></object>
           <object x="10" y="20"><point/></object>"#,
    );
    assert_points(&flat[0].outline(), &[[110.0, 20.0], [110.0, 28.0], [106.0, 28.0], [106.0, 20.0]]);
    assert_points(&[flat[1].bounds().min, flat[1].bounds().max], &[[110.0, 20.0], [118.0, 24.0]]);
    assert_points(&flat[2].outline(), &[[110.0, 20.0], [115.0, 17.0]]);
    assert_eq!(flat[3].bounds(), Rect::new([110.0, 20.0], Vec2::ZERO));

    // Tiled measures in heights of a cell, so this is the diamond of cell (1, 0).
    let cell = r#"<object x="16" y="0" width="16" height="16"/>"#;
    let diamond = objects_on(r#"orientation="isometric" tilewidth="32" tileheight="16""#, cell);
    assert_points(&diamond[0].outline(), &[[180.0, 8.0], [196.0, 16.0], [180.0, 24.0], [164.0, 16.0]]);
    let skewed = objects_on(r#"orientation="oblique" skewx="4" tilewidth="16" tileheight="16""#, cell);
    assert_points(&skewed[0].outline(), &[[116.0, 0.0], [132.0, 0.0], [136.0, 16.0], [120.0, 16.0]]);
}

#[test]
fn every_kind_of_property_has_its_accessor() {
    let objects = objects_on(
        r#"orientation="orthogonal" tilewidth="16" tileheight="16""#,
        r##"<object id="7"><properties>
             <property name="color" type="color" value="#ff00ff00"/><property name="file" type="file" value="a/b.ogg"/>
             <property name="next" type="object" value="7"/><property name="unset" type="color" value=""/>
             <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
           </properties></object>"##,
    );
    let get = |name| objects[0].property(name).unwrap();
    assert_eq!(
        (get("color").as_color(), get("file").as_file(), get("next").as_object()),
        (Some(GREEN), Some("a/b.ogg"), Some("7"))
    );
    assert_eq!(get("stats").as_class().and_then(|stats| stats["hp"].as_int()), Some(3));
    assert!(get("unset").is_null() && !get("file").is_null());
    assert!(get("file").as_object().is_none() && get("next").as_file().is_none() && get("stats").as_list().is_none());
}

fn covering(solids: &Solids, point: Vec2) -> usize {
    solids.rects.iter().filter(|rect| rect.contains(point)).count()
}

#[test]
fn merged_rectangles_cover_each_solid_cell_once() -> Result {
    for seed in 0..40 {
        let (mut rng, grid) = (fastrand::Rng::with_seed(seed), TileGrid::orthogonal([0.7, 1.3])?.at([-3.1, 5.0]));
        let mut map = TileMap::new(grid, TileSet::from_frames([FrameId::SOLID]));
        let cells = || (0..40 * 24).map(|at| IVec2::new(at % 40 - 20, at / 40 - 5));
        for cell in cells().filter(|_| rng.u64(..40) <= seed) {
            map.set(cell, Tile::new(0))?;
        }
        let solids = map.solid_cells();
        for cell in cells() {
            assert_eq!(
                covering(&solids, map.center_of(cell)),
                usize::from(map.get(cell) != Tile::EMPTY),
                "{seed}, {cell}"
            );
        }
        // No row has a seam, even where chunks meet.
        for rect in &solids.rects {
            assert_eq!(covering(&solids, Vec2::new(rect.max.x + 0.1, rect.center().y + 0.1)), 0, "{seed}");
        }
        assert!(solids.polygons.is_empty() && (seed < 39 || solids.rects.len() == 1));
    }
    Ok(())
}

#[test]
fn tile_shapes_are_merged_where_they_are_rectangles() -> Result {
    let level = level_of(
        r#"<map orientation="orthogonal" width="5" height="1" tilewidth="2" tileheight="2">
             <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png"/>
               <tile id="0"><objectgroup><object x="0" y="1" width="2" height="1"/><object x="1" y="0"><point/></object></objectgroup></tile>
               <tile id="1"><objectgroup><object x="0" y="2"><polygon points="0,0 2,0 2,-2"/></object></objectgroup></tile>
               <tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,0 2,2 2,0 0,2"/></object></objectgroup></tile>
             </tileset>
             <layer width="5" height="1"><data encoding="csv">1,1,2,1073741825,3</data></layer>
           </map>"#,
        &[],
    );
    let solids = level.layers[0].tile_shapes()?;
    assert_eq!(solids.rects, [Rect::new([0.0, 1.0], [4.0, 1.0]), Rect::new([6.0, 0.0], [2.0, 1.0])]);
    assert_points(&solids.polygons[0], &[[4.0, 2.0], [6.0, 2.0], [6.0, 0.0]]);
    assert_eq!(solids.polygons.len(), 2, "a bow tie is no rectangle");
    Ok(())
}

/// The ids, neighbours, named values, points and references of a project, against its own JSON. Returns how many of each it had.
fn check_against_json(file: &MapFile, project: &Value) -> Result<[usize; 4]> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let worlds = list(&project["worlds"]).into_iter().flat_map(|world| list(&world["levels"]));
    let [mut neighbours, mut names, mut points, mut references] = [0; 4];
    for (level, json) in file.levels.iter().zip(worlds.chain(list(&project["levels"]))) {
        assert_eq!(level.id, json["iid"].as_str().map_or_else(|| json["uid"].to_string(), str::to_owned));
        for neighbour in &level.neighbours {
            let (own, other) = (level.bounds, file.level(&neighbour.level).ok_or("a neighbour is missing")?.bounds);
            let gap = match neighbour.side {
                Side::North => own.center().y - other.center().y,
                Side::South => other.center().y - own.center().y,
                Side::West => own.center().x - other.center().x,
                Side::East => other.center().x - own.center().x,
                _ => continue,
            };
            assert!(gap > 0.0, "{} and {neighbour:?}", level.name);
            neighbours += 1;
        }
        for json in list(&json["layerInstances"]) {
            let layer = level.layer(json["__identifier"].as_str().unwrap()).ok_or("a layer is missing")?;
            let definition =
                list(&project["defs"]["layers"]).into_iter().find(|own| own["uid"] == json["layerDefUid"]).unwrap();
            for value in list(&definition["intGridValues"]).iter().filter(|_| json["intGridCsv"].is_array()) {
                let (Some(name), Some(number)) = (value["identifier"].as_str(), value["value"].as_u64()) else {
                    continue;
                };
                let count = list(&json["intGridCsv"]).iter().filter(|&cell| cell == number).count();
                assert_eq!((layer.value_named(name)?, layer.value_name(number as u32)), (number as u32, Some(name)));
                assert_eq!(layer.values().filter(|&(_, own)| own == number as u32).count(), count);
                let (solids, side) = (layer.cells_named(name)?, json["__gridSize"].as_f64().unwrap() as f32);
                assert_eq!(
                    solids.rects.iter().map(|rect| rect.size().element_product()).sum::<f32>(),
                    count as f32 * side * side
                );
                assert!(solids.rects.iter().all(|rect| layer.value_at(rect.center()) == number as u32));
                names += count.min(1);
            }
            for (object, entity) in layer.objects.iter().zip(list(&json["entityInstances"])) {
                for field in list(&entity["fieldInstances"]) {
                    let (name, value) = (field["__identifier"].as_str().unwrap(), &field["__value"]);
                    let items = value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
                    let pair = |[x, y]: [&Value; 2]| Some(Vec2::new(x.as_f64()? as f32, y.as_f64()? as f32));
                    let corner = object.position - pair([&entity["px"][0], &entity["px"][1]]).unwrap();
                    let side = json["__gridSize"].as_f64().unwrap() as f32;
                    let cells = items.iter().filter_map(|item| pair([&item["cx"], &item["cy"]]));
                    let expected: Vec<_> = cells.map(|cell| corner + (cell + 0.5) * side).collect();
                    assert_eq!(
                        (object.points(name).collect(), object.point(name)),
                        (expected.clone(), expected.first().copied())
                    );
                    points += expected.len();
                    if let Some(found) =
                        object.property(name).and_then(Property::as_object).and_then(|id| file.object(id))
                    {
                        assert_eq!(
                            (&*file.levels[found.0].id, &*found.1.id),
                            (value["levelIid"].as_str().unwrap(), value["entityIid"].as_str().unwrap())
                        );
                        references += 1;
                    }
                }
            }
        }
    }
    Ok([neighbours, names, points, references])
}

fn check_project(path: &std::path::Path) -> Result<[usize; 4]> {
    let (Ok(file), Ok(json)) = (MapFile::load(&Atlas::new(), path), serde_json::from_slice(&std::fs::read(path)?))
    else {
        return Ok([0; 4]);
    };
    check_against_json(&file, &json)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn real_projects_give_what_their_json_says() -> Result {
    let (mut folders, mut checked) = (vec![outside_file("corpus")], [0; 4]);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder)?.map(|entry| entry.unwrap().path()) {
            folders.extend(path.is_dir().then(|| path.clone()));
            if path.extension().is_some_and(|extension| extension == "ldtk") {
                let counts = check_project(&path).map_err(|error| format!("{}: {error}", path.display()))?;
                checked = [0, 1, 2, 3].map(|kind| checked[kind] + counts[kind]);
            }
        }
    }
    assert!(checked[..3].iter().all(|&count| count > 0), "{checked:?}");
    Ok(())
}

#[test]
fn the_platformers_project_gives_what_its_json_says() -> Result {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/platformer/art/night.ldtk");
    let checked = check_project(&path)?;
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");

    let file = MapFile::load(&Atlas::new(), &path)?;
    let grid = file.levels[0].layers.iter().find(|layer| layer.class == "IntGrid").ok_or("it has no grid")?;
    let refusal = grid.cells_named("lava").unwrap_err().to_string();
    assert_eq!(refusal, r#"the layer has no value named "lava", only ["wall", "ledge", "thorns"]"#);
    assert_eq!(file.level_index(&file.levels[1].name), Some(1));
    Ok(())
}
