use super::*;

/// Each fault as its code, its path and its message.
#[track_caller]
fn faults(scene: &Value) -> Vec<String> {
    read(scene)
        .unwrap_err()
        .refusals
        .iter()
        .map(|fault| format!("{} {} {}", fault.code, fault.path, fault.message))
        .collect()
}

#[test]
fn each_fault_of_a_sprite_has_its_code_and_path() {
    let view = |view: Value| json!({ "frames": [{ "views": [view] }] });
    let views = |count| json!({ "frames": [{ "views": vec![json!({ "image": "1" }); count] }] });
    let animation = |more| json!({ "frames": [{ "name": "idle", "views": [{ "image": "1" }] }], "animations": [merged(json!({ "name": "a", "frames": ["idle"] }), more)] });
    let cases = [
        (json!({ "animation": "run" }), "frame-missing", r#"animation the sprite has no animation "run""#),
        (
            animation(json!({ "frames": ["idel"] })),
            "frame-missing",
            r#"animations[0].frames[0] the sprite has no frame "idel"; did you mean "idle"?"#,
        ),
        (views(0), "rotation-count-invalid", "frames[0].views a frame has 1, 4, 8 or 16 views, not 0"),
        (views(5), "rotation-count-invalid", "frames[0].views a frame has 1, 4, 8 or 16 views, not 5"),
        (view(json!({ "image": "gone" })), "image-missing", r#"frames[0].views[0].image "gone": no such file"#),
        (
            view(json!({ "sheet": "gone", "frame": "a" })),
            "image-missing",
            r#"frames[0].views[0].sheet "gone": no such file"#,
        ),
        (
            view(json!({ "sheet": "mobs/sheet.json", "frame": "idl" })),
            "image-missing",
            r#"frames[0].views[0].frame "mobs/sheet.json" has no frame "idl"; did you mean "idle.png"?"#,
        ),
        (
            view(json!({ "image": "1", "frame": "a" })),
            "invalid",
            "frames[0].views[0] a view has either an `image`, or a `sheet` and a `frame`",
        ),
        (
            view(json!({ "image": "1", "pivot": [1] })),
            "invalid",
            "frames[0].views[0].pivot this must have 2 items, not 1",
        ),
        (json!({ "frames": [] }), "invalid", "frames this must not be empty"),
        (json!({ "frames": [{}] }), "invalid", "frames[0].views this key is required"),
        (
            json!({ "pixelsPerMeter": 1 }),
            "invalid",
            r#"pixelsPerMeter this key is unknown; did you mean "pixelsPerMetre"?"#,
        ),
        (json!({ "flipx": true }), "invalid", r#"flipx this key is unknown; did you mean "flipX"?"#),
        (json!({ "pixelsPerMetre": 0 }), "invalid", "pixelsPerMetre this must be above 0, not 0"),
        (json!({ "pixelsPerMetre": 1e300 }), "invalid", "pixelsPerMetre this must be within 1e30 of zero, not 1e300"),
        (json!({ "anchor": [0, 1.5] }), "invalid", "anchor[1] this must be from 0 to 1, not 1.5"),
        (json!({ "sortLayer": -33 }), "invalid", "sortLayer this must be from -32 to 32, not -33"),
        (json!({ "sortLayer": 0.5 }), "invalid", "sortLayer this must be whole, not 0.5"),
        (json!({ "order": 500.5 }), "invalid", "order this must be from -500 to 500, not 500.5"),
        (json!({ "opacity": "0.5" }), "invalid", "opacity this must be a number, not a string"),
        (json!({ "opacity": 1.1 }), "invalid", "opacity this must be from 0 to 1, not 1.1"),
        (json!({ "alphaCutoff": -1 }), "invalid", "alphaCutoff this must be from 0 to 1, not -1"),
        (json!({ "lit": null }), "invalid", "lit this must be true or false, not null"),
        (
            json!({ "filter": "Nearest" }),
            "invalid",
            r#"filter this must be one of "nearest", "linear"; did you mean "nearest"?"#,
        ),
        (animation(json!({ "fps": 0 })), "invalid", "animations[0].fps this must be from 0.001 to 1000, not 0"),
    ];
    for (fields, code, rest) in cases {
        let expected = format!("sprite-{code} $.entities[0].components[0].{rest}");
        assert_eq!(faults(&scene([entity("1", fields)], json!({}))), [expected]);
    }
}

#[test]
fn each_fault_of_a_scene_has_its_path() {
    let lamps = vec![json!({ "type": "point", "position": [0, 0, 0], "range": 1 }); 33];
    let cases = [
        (json!({ "version": 0 }), "version this must be 1, not 0"),
        (json!({ "entites": [] }), r#"entites this key is unknown; did you mean "entities"?"#),
        (
            json!({ "camera": { "type": "ortho" } }),
            r#"camera.type this must be one of "perspective", "orthographic"; did you mean "orthographic"?"#,
        ),
        (
            json!({ "camera": { "type": "perspective", "near": 5, "far": 5 } }),
            "camera.far this is 5, and must be above `near`, which is 5",
        ),
        (
            json!({ "camera": { "type": "perspective", "target": [0, 0, 10] } }),
            "camera.target this must not be the camera's own position",
        ),
        (
            json!({ "fog": { "type": "linear", "start": 2, "end": 1 } }),
            "fog.end this must be above `start`, which is 2",
        ),
        (
            json!({ "lights": [{ "type": "directional", "direction": [0, 0, 0] }] }),
            "lights[0].direction this must not be zero",
        ),
        (
            json!({ "lights": [{ "type": "ambient" }, { "type": "hemisphere" }] }),
            "lights[1] a scene has at most one ambient or hemisphere light",
        ),
        (json!({ "lights": lamps }), "lights there are 33 directional and point lights, and may be 32"),
        (
            json!({ "entities": [{ "name": "a" }, { "name": "a" }] }),
            "entities[1].name $.entities[0] has this name already",
        ),
        (json!({ "entities": [{ "parent": "b" }] }), r#"entities[0].parent there is no entity "b""#),
        (
            json!({ "entities": [{ "name": "a", "parent": "a" }] }),
            "entities[0].parent an entity cannot be inside itself",
        ),
        (
            json!({ "entities": [{ "components": [{ "type": "mesh", "shape": "box", "image": "x" }] }] }),
            r#"entities[0].components[0].image "x": no such file"#,
        ),
        (json!({ "meta": { "zzz": 1 } }), "meta.zzz this key is unknown; the keys here are description, render"),
    ];
    for (more, rest) in cases {
        assert_eq!(faults(&scene([], more)), [format!("scene-invalid $.{rest}")]);
    }
    let link = |number: u32| json!({ "name": number.to_string(), "parent": (number + 1).to_string() });
    let chain = |length| scene((0..length).map(link).chain([json!({ "name": length.to_string() })]), json!({}));
    assert!(read(&chain(256)).is_ok() && faults(&chain(257)).len() == 1);
}

#[test]
fn no_damage_to_a_scene_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let read =
        (0..600).filter_map(|_| Stage::read(&damaged(include_str!("version_1.json"), &mut random), &mut files()).ok());
    let survivors = read.map(|mut stage| stage.advance(std::time::Duration::from_secs(1))).count();
    assert!((30..570).contains(&survivors), "{survivors}");
}

#[test]
fn all_faults_come_at_once_with_their_entities() {
    let mut twice = named("twin", entity("1", json!({ "color": "teal" })));
    twice["components"] = json!([twice["components"][0], twice["components"][0]]);
    let entities = [
        named("bat", entity("gone", json!({ "opacity": 7, "animation": "fly" }))),
        twice,
        entity("1", json!({ "a b": 1 })),
    ];
    let refused = read(&scene(entities, json!({ "fog": 3 }))).unwrap_err();
    let found: Vec<_> =
        refused.refusals.iter().map(|fault| (fault.code, fault.entity.as_deref(), &*fault.path)).collect();
    let expected = [
        (Code::SceneInvalid, None, "$.fog"),
        (Code::SpriteInvalid, Some("bat"), "$.entities[0].components[0].opacity"),
        (Code::SpriteImageMissing, Some("bat"), "$.entities[0].components[0].frames[0].views[0].image"),
        (Code::SpriteFrameMissing, Some("bat"), "$.entities[0].components[0].animation"),
        (Code::SpriteInvalid, Some("twin"), "$.entities[1].components[1]"),
        (Code::SpriteInvalid, None, "$.entities[2].components[0][\"a b\"]"),
    ];
    assert_eq!((&found[..], refused.warnings.len(), refused.to_string().lines().count()), (&expected[..], 2, 6));
}

#[test]
fn what_is_no_scene_of_this_version_is_refused_whole() {
    let refusal = |bytes: &[u8]| Stage::read(bytes, &mut files()).unwrap_err().to_string();
    assert_eq!(
        refusal(br#"{ "version": 2, "portals": [] }"#),
        "scene-version-unsupported: $.version: the file is version 2, and this Spriggan reads up to 1: update Spriggan",
    );
    assert_eq!(refusal(b"{}"), "scene-invalid: $.version: this key is required");
    assert_eq!(refusal(b"[]"), "scene-invalid: $: this must be an object, not a list");
    assert_eq!(
        refusal("{\n \"é\": 1, }".as_bytes()),
        "scene-invalid: $: line 2, column 10: this is not JSON: trailing comma"
    );
    assert_eq!(
        refusal(br#"{ "version": 1, "version": 1 }"#),
        "scene-invalid: $.version: this key is given more than once"
    );
    assert!(refusal("[".repeat(100_000).as_bytes()).contains("recursion limit"));
}
