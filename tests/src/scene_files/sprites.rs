//! Each field of the `sprite` component.

use std::time::Duration;

use spriggan::Turn;

use super::*;

#[test]
fn it_stands_on_its_origin_unless_it_is_flat_or_anchored_or_has_a_pivot() {
    assert_shows(&alone("arrow", json!({})), &arrow(), [6, 6], "the default");
    assert_shows(&alone("arrow", json!({ "billboard": "flat" })), &arrow(), [6, 7], "flat");
    assert_shows(&alone("arrow", json!({ "anchor": [0.25, 0] })), &arrow(), [7, 8], "anchored");
    let frames = json!([{ "views": [{ "image": "arrow", "pivot": [-1, 5] }] }]);
    assert_shows(&alone("", json!({ "anchor": [0, 0], "frames": frames })), &arrow(), [9, 3], "a pivot wins");
    assert_filled(&alone("arrow", json!({ "visible": false })), BLACK, 0, "hidden");
}

#[test]
fn its_size_is_pixels_per_metre_times_the_entitys_scale() {
    assert_shows(&alone("arrow", json!({ "pixelsPerMetre": 0.5 })), &enlarged(&arrow(), [2, 2]), [4, 4], "half");
    let by_default = json!({ "components": [{ "type": "sprite", "frames": frames_of("arrow") }] });
    let image = render([moved(by_default, json!({ "scale": [-100, 300, 1] }))], json!({}));
    assert_shows(&image, &enlarged(&flipped(&arrow(), Flip::X), [1, 3]), [6, 2], "100 by default, and mirrored");
}

#[test]
fn flips_and_mirrors_are_about_the_pivot_and_combine() {
    let cases = [
        (false, true, false, Flip::X, [4, 8]),
        (true, false, false, Flip::X, [4, 8]),
        (true, true, false, Flip::NONE, [8, 8]),
        (false, false, true, Flip::Y, [8, 6]),
    ];
    for billboard in ["cylindrical", "flat"] {
        for (mirror, flip_x, flip_y, flip, top_left) in cases {
            let frames = json!([{ "views": [{ "image": "arrow", "mirror": mirror }] }]);
            let fields =
                json!({ "billboard": billboard, "anchor": [0, 0], "frames": frames, "flipX": flip_x, "flipY": flip_y });
            assert_shows(&alone("", fields.clone()), &flipped(&arrow(), flip), top_left, fields);
        }
    }
}

#[test]
fn each_mode_faces_its_own_way() {
    let seen = |billboard: &str, from, rotation: [f32; 3]| {
        let sprite = entity("arrow", json!({ "billboard": billboard, "anchor": [0.5, 0.5], "pixelsPerMetre": 0.5 }));
        render([moved(sprite, json!({ "rotation": rotation }))], seen_from(from))
    };
    let (whole, unturned) = (enlarged(&arrow(), [2, 2]), [0.0; 3]);
    let (front, behind, side, high) = ([0.0, 0.0, 9.0], [0.0, 0.0, -9.0], [9.0, 0.0, 0.0], [5.0, 75f32.sqrt(), 0.0]);
    assert_shows(&seen("cylindrical", side, [20.0, 30.0, 40.0]), &whole, [4, 6], "cylindrical turns");
    assert_shows(&seen("cylindrical", high, unturned), &enlarged(&arrow(), [2, 1]), [4, 7], "and stays upright");
    assert_shows(&seen("spherical", high, [20.0, 30.0, 40.0]), &whole, [4, 6], "spherical tilts");

    assert_shows(&seen("fixed", behind, unturned), &whole, [4, 6], "fixed faces -Z");
    assert_shows(&seen("fixed", front, unturned), &flipped(&whole, Flip::X), [4, 6], "and is seen through from +Z");
    assert_shows(&seen("fixed", side, [0.0, -90.0, 0.0]), &whole, [4, 6], "and turns with its entity");
    assert_shows(&seen("flat", front, unturned), &whole, [4, 6], "flat faces +Z");
    assert_shows(
        &seen("flat", front, [0.0, 0.0, 90.0]),
        &turned(&whole, Turn::Anticlockwise),
        [6, 4],
        "and turns about Z",
    );
    assert_filled(&seen("flat", side, unturned), BLACK, 0, "and not to the camera");
}

#[test]
fn the_view_goes_by_the_entitys_heading_and_the_camera() {
    for count in [1, 4, 8, 16] {
        let views = Value::from_iter((0..count).map(|number| json!({ "image": number.to_string() })));
        let turned = |billboard: &str, degrees: f32| {
            let sprite = entity("", json!({ "billboard": billboard, "frames": [{ "views": views }] }));
            moved(sprite, json!({ "rotation": [0, degrees, 0] }))
        };
        for number in 0..count {
            let image =
                render([turned("cylindrical", 180.0 - (number as f32 + 0.4) * 360.0 / count as f32)], json!({}));
            assert_color(middle(&image), numbered(number), format!("{number} of {count}"));
        }
        let image = render([turned("spherical", 0.0)], seen_from([9.0, 0.0, 0.0]));
        assert_color(middle(&image), numbered(count * 3 / 4), "facing the screen's right");
        assert_color(middle(&render([turned("flat", 0.0)], json!({}))), numbered(0), "flat");
    }
}

#[test]
fn a_view_can_be_a_trimmed_frame_of_a_sheet_in_another_folder() {
    let frames = json!([{ "views": [{ "sheet": "mobs/sheet.json", "frame": "idle", "pivot": [1, 2] }] }]);
    let kept = cropped(&arrow(), PixelRect::new([1, 0], [2, 2]));
    assert_shows(&alone("", json!({ "frames": frames })), &kept, [9, 6], "from a sheet");
}

#[test]
fn a_sort_layer_is_a_metre_and_an_order_a_1024th() {
    let flat = |image, layer: i32, order: f32, z: f32| {
        let sprite = entity(image, json!({ "billboard": "flat", "sortLayer": layer, "order": order }));
        moved(sprite, json!({ "position": [0, 0, z] }))
    };
    let pairs = [
        [(1, -500.0, 0.0), (0, 500.0, 0.0)],
        [(32, 0.5, 0.0), (32, 0.0, 0.0)],
        [(-32, -1.0, 0.0), (-32, -2.0, 0.0)],
        [(2, 256.0, 0.0), (0, 0.0, 2.249)],
        [(0, 0.0, 2.251), (2, 256.0, 0.0)],
    ];
    for [front, back] in pairs {
        let (front, back) = (flat("1", front.0, front.1, front.2), flat("2", back.0, back.1, back.2));
        for entities in [[front.clone(), back.clone()], [back, front]] {
            assert_color(middle(&render(entities.clone(), json!({}))), numbered(1), Value::from_iter(entities));
        }
    }
    let upright = named("tree", entity("2", json!({ "sortLayer": 5 })));
    let mut stage = read(&scene([upright, flat("1", 1, 0.0, 0.0)], json!({}))).unwrap();
    assert_color(middle(&image_of(&mut stage)), numbered(1), "only a flat one is lifted");
    assert_eq!(stage.warnings()[0].path, "$.entities[0].components[0].sortLayer");
}

#[test]
fn a_colour_tints_and_a_bad_one_warns_once() {
    assert_color(middle(&alone("white", json!({ "color": "#c87828" }))), Color::hex(0xc87828), "six digits");
    assert_color(middle(&alone("white", json!({ "color": "#F80" }))), Color::hex(0xff8800), "three");
    for bad in ["red", "#12", "c87828", "#c8782", "#gg0000", "#é12", "#+1+2+3", ""] {
        let mut stage = read(&scene([named("lamp", entity("white", json!({ "color": bad })))], json!({}))).unwrap();
        assert_eq!(middle(&image_of(&mut stage)), WHITE);
        let [warning] = stage.warnings() else { panic!("{:?}", stage.warnings()) };
        assert!(warning.to_string().starts_with("$.entities[0].components[0].color (entity \"lamp\"): "), "{warning}");
    }
}

#[test]
fn the_cutoff_goes_by_the_pictures_alpha_and_opacity_blends() {
    let cases = [
        (json!({}), [0, 0, 255, 255]),
        (json!({ "alphaCutoff": 0.3 }), [0, 255, 255, 255]),
        (json!({ "alphaCutoff": 1 }), [0, 0, 0, 255]),
        (json!({ "opacity": 0.4 }), [0, 0, 51, 102]),
        (json!({ "opacity": 0.4, "alphaCutoff": 0 }), [26, 51, 51, 102]),
        (json!({ "opacity": 0 }), [0; 4]),
    ];
    for (fields, levels) in cases {
        assert_shows(&alone("veil", fields.clone()), &row(&levels.map(grey)), [6, 7], fields);
    }
}

#[test]
fn see_through_sprites_sort_whatever_their_picture_or_mode() {
    let layers = [("0", "fixed", "#f00", -3), ("white", "spherical", "#0f0", 0), ("white", "flat", "#00f", 3)];
    let layers = layers.map(|(image, billboard, color, z)| {
        let sprite =
            entity(image, json!({ "billboard": billboard, "color": color, "opacity": 0.5, "anchor": [0.5, 0.5] }));
        moved(sprite, json!({ "position": [0, 0, z] }))
    });
    let mut layers = layers.to_vec();
    layers[0]["components"][0]["frames"] = frames_of("arrow");
    let red = pixel(&arrow(), 2, 0).r;
    for _ in 0..3 {
        layers.rotate_left(1);
        assert_color(middle(&render(layers.clone(), json!({}))), Color::rgb(red / 8, 64, 128), "from in front");
        let from_behind = pixel(&render(layers.clone(), seen_from([0.0, 0.0, -10.0])), 8, 7);
        assert_color(from_behind, Color::rgb(red / 2, 64, 32), "from behind");
    }
    layers.push(moved(entity("5", json!({})), json!({ "position": [0, 0, 1] })));
    assert_color(middle(&render(layers, json!({}))), numbered(5).lerp(BLUE, 0.5), "a solid one between them");
}

#[test]
fn the_filter_is_its_own_or_the_scenes() {
    let (hard, smooth) = ([0, 0, 255, 255], [0, 64, 191, 255]);
    let cases = [
        (None, None, smooth),
        (None, Some("nearest"), hard),
        (Some("linear"), Some("nearest"), smooth),
        (Some("nearest"), None, hard),
    ];
    for (own, scenes, levels) in cases {
        let given = |filter: Option<&str>| filter.map_or(json!({}), |filter| json!({ "filter": filter }));
        let sprite = entity("stripes", merged(json!({ "pixelsPerMetre": 0.5 }), given(own)));
        let image = render([sprite], json!({ "meta": { "render": given(scenes) } }));
        assert_shows(&image, &enlarged(&row(&levels.map(grey)), [1, 2]), [6, 6], format!("{own:?} in {scenes:?}"));
    }
}

#[test]
fn a_lit_sprite_is_a_surface_that_faces_the_camera_and_any_takes_fog() {
    let shone_on = |lit: Value, direction: [f32; 3]| {
        let lights = json!([{ "type": "ambient", "intensity": 0.2 }, { "type": "directional", "direction": direction, "color": "#c00" }]);
        middle(&render([entity("white", lit)], json!({ "lights": lights })))
    };
    assert_color(shone_on(json!({}), [0.0, 0.0, 1.0]), WHITE, "unlit by default");
    assert_color(shone_on(json!({ "lit": true }), [0.0, 0.0, -1.0]), Color::rgb(255, 51, 51), "from the camera");
    assert_color(shone_on(json!({ "lit": true }), [3f32.sqrt(), 0.0, -1.0]), Color::rgb(153, 51, 51), "at 60 degrees");
    assert_color(shone_on(json!({ "lit": true }), [0.0, 0.0, 1.0]), grey(51), "from behind");

    let fog = json!({ "fog": { "type": "linear", "color": "#00f", "start": 5, "end": 25 } });
    assert_color(middle(&render([entity("white", json!({}))], fog)), Color::rgb(191, 191, 255), "unlit, in fog");
}

#[test]
fn an_animation_plays_from_the_start_at_its_rate_with_each_frames_size() {
    let frames = ["1", "arrow", "2"].map(|name| json!({ "name": name, "views": [{ "image": name }] }));
    let sprite = |animation: Value, more| {
        let animations = [merged(json!({ "name": "go", "frames": ["2", "arrow"] }), animation)];
        entity("", merged(json!({ "frames": frames, "animations": animations }), more))
    };
    let (playing, square) = (json!({ "animation": "go" }), |number| (solid([2, 2], numbered(number)), [7, 6]));
    let cases = [
        (json!({}), json!({}), 150, square(1)),
        (json!({}), playing.clone(), 0, square(2)),
        (json!({}), playing.clone(), 150, (arrow(), [6, 6])),
        (json!({}), playing.clone(), 200, square(2)),
        (json!({ "fps": 5 }), playing.clone(), 150, square(2)),
        (json!({ "loop": false }), playing, 200, (arrow(), [6, 6])),
    ];
    for (number, (animation, more, milliseconds, (picture, top_left))) in cases.into_iter().enumerate() {
        let mut stage = read(&scene([sprite(animation, more)], json!({}))).unwrap();
        stage.advance(Duration::from_millis(milliseconds));
        assert_shows(&image_of(&mut stage), &picture, top_left, number);
    }
}

#[test]
fn ten_thousand_sprites_over_two_hundred_pictures_take_two_draws() -> Result {
    let entities = (0..10_000).map(|number: u32| {
        let billboard = ["cylindrical", "spherical", "fixed", "flat"][number as usize % 4];
        let (opacity, filter) =
            (if number.is_multiple_of(3) { 0.5 } else { 1.0 }, ["nearest", "linear"][number as usize / 5 % 2]);
        let fields =
            json!({ "billboard": billboard, "opacity": opacity, "filter": filter, "lit": number.is_multiple_of(7) });
        moved(
            entity(&(number % 200).to_string(), fields),
            json!({ "position": [i64::from(number) * 40 - 399_920, 0, 0] }),
        )
    });
    let mut stage = read(&scene(entities, json!({})))?;
    let (mut scene, target) = (stage.scene(), RenderTexture::new(SIZE));
    assert_eq!(gpu().render(&target, |frame| frame.draw(&mut scene, stage.in_scene()))?.draw_calls, 2);
    assert_color(middle(&gpu().read_image(&target)?), numbered(198), "the one at the origin");
    Ok(())
}
