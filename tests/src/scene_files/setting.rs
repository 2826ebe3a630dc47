//! Transforms, meshes, the camera, lights and fog.

use super::*;

fn mesh(fields: Value) -> Value {
    json!({ "components": [merged(json!({ "type": "mesh", "shape": "box", "size": [4, 2, 2] }), fields)] })
}

#[test]
fn a_child_is_inside_its_parent_wherever_that_stands_in_the_file() {
    let child = merged(
        entity("arrow", json!({ "billboard": "flat" })),
        json!({ "parent": "arm", "transform": { "position": [2, 0, 0] } }),
    );
    let arm = json!({ "name": "arm", "parent": "body", "transform": { "rotation": [0, 0, 180] } });
    let body = json!({ "name": "body", "transform": { "position": [2, 3, 0], "scale": [2, 1, 1] } });
    assert_shows(
        &render([child, arm, body], json!({})),
        &enlarged(&flipped(&arrow(), Flip::XY), [2, 1]),
        [2, 4],
        "nested",
    );

    // About Z it points up, about X that is towards +Z, and about Y that is towards +X.
    let mut stage = read(&json!({ "version": 1, "entities": [
        { "name": "hub", "transform": { "rotation": [90, 90, 90] } },
        { "name": "tip", "parent": "hub", "transform": { "position": [1, 0, 0] } },
    ] }))
    .unwrap();
    assert!(stage.entity("tip").unwrap().world_position().abs_diff_eq(DVec3::X, 1e-6));
}

#[test]
fn a_mesh_has_a_shape_a_size_a_colour_and_a_picture() {
    let shown = |fields| render([mesh(fields)], json!({}));
    assert_shows(&shown(json!({ "color": "#f80" })), &solid([4, 2], Color::hex(0xff8800)), [6, 7], "a box");
    assert_shows(&shown(json!({ "opacity": 0.4 })), &solid([4, 2], grey(102)), [6, 7], "see-through");
    assert_shows(&shown(json!({ "image": "arrow" })), &arrow(), [6, 7], "with a picture");
    let stripes = |levels: [u8; 4]| enlarged(&row(&levels.map(grey)), [1, 2]);
    assert_shows(&shown(json!({ "image": "stripes" })), &stripes([0, 0, 255, 255]), [6, 7], "the scene's filter");
    assert_shows(
        &shown(json!({ "image": "stripes", "filter": "linear" })),
        &stripes([64, 64, 191, 191]),
        [6, 7],
        "its own",
    );
    assert_shows(&shown(json!({ "image": "stripes", "tiling": [2, 1] })), &stripes([0, 255, 0, 255]), [6, 7], "tiled");
    assert_filled(&shown(json!({ "visible": false })), BLACK, 0, "hidden");

    let floor = mesh(json!({ "shape": "plane", "size": [4, 9, 6] }));
    assert_filled(&render([floor.clone()], json!({})), BLACK, 0, "a plane, edge on");
    assert_shows(&render([floor], seen_from([0.0, 9.0, 0.0])), &solid([4, 6], WHITE), [6, 5], "from above");
}

#[test]
fn each_light_and_fog_has_its_effect() {
    let lit_by = |light: Value, fields| middle(&render([mesh(fields)], json!({ "lights": [light] })));
    let ambient = json!({ "type": "ambient", "color": "#f80", "intensity": 0.5 });
    assert_color(lit_by(ambient.clone(), json!({})), Color::rgb(128, 68, 0), "ambient");
    assert_color(lit_by(ambient, json!({ "lit": false })), WHITE, "an unlit mesh");
    let hemisphere = json!({ "type": "hemisphere", "sky": "#f00", "ground": "#00f", "intensity": 0.8 });
    assert_color(lit_by(hemisphere, json!({})), Color::rgb(102, 0, 102), "hemisphere");
    let sun = json!({ "type": "directional", "direction": [0, 0, -7], "intensity": 0.4 });
    assert_color(lit_by(sun, json!({})), grey(102), "directional, with no ambient");
    let lamp = json!({ "type": "point", "position": [-0.5, 0.5, 3], "range": 4, "color": "#0f0", "intensity": 0.8 });
    assert_color(lit_by(lamp, json!({})), Color::rgb(0, (255.0 * 0.8 * 0.75 * 0.75) as u8, 0), "point");

    for (kind, left) in [("exponential", (-0.45f32).exp()), ("exponentialSquared", (-0.45f32 * 0.45).exp())] {
        let image = render([mesh(json!({}))], json!({ "fog": { "type": kind, "color": "#00f", "density": 0.05 } }));
        assert_color(middle(&image), BLUE.lerp(WHITE, left), kind);
        assert_eq!(pixel(&image, 0, 0), BLUE, "the background is the fog's colour");
    }
}

#[test]
fn the_camera_and_the_background_are_as_given() {
    let seen = |camera: Value| render([entity("arrow", json!({}))], json!({ "camera": camera }));
    let wide = json!({ "type": "perspective", "fov": 90, "position": [2, 0, 4] });
    assert_shows(&seen(wide.clone()), &enlarged(&arrow(), [2, 2]), [0, 4], "perspective, along -Z");
    for camera in [wide, json!({ "type": "orthographic", "position": [0, 0, 4] })] {
        assert_filled(&seen(merged(camera.clone(), json!({ "near": 5 }))), BLACK, 0, "too near");
        assert_filled(&seen(merged(camera.clone(), json!({ "far": 3 }))), BLACK, 0, "too far");
        assert_filled(&seen(merged(camera, json!({ "target": [50, 0, 4], "near": 0.5 }))), BLACK, 0, "looking away");
    }
    assert_filled(
        &render([], json!({ "meta": { "render": { "background": "#123" } } })),
        Color::hex(0x112233),
        0,
        "background",
    );

    let edge = |antialias: bool| {
        let shifted = moved(mesh(json!({})), json!({ "position": [0.45, 0, 0] }));
        pixel(&render([shifted], json!({ "meta": { "render": { "antialias": antialias } } })), 6, 7)
    };
    assert_color(edge(false), WHITE, "one sample");
    assert_color(edge(true), grey(128), "four");
}
