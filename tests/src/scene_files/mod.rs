//! Scenes as JSON. Unless a test says otherwise, a metre is a pixel of the picture and of the target.

mod fixture;
mod refusals;
mod scripts;
mod setting;
mod sprites;

use serde_json::{Value, json};
use spriggan::scene_file::{Code, FileContent, Files, Refused};

use crate::support::*;

const SIZE: [u32; 2] = [16, 16];

/// A frame of 4x2 that is trimmed to its right half.
const SHEET: &str = r#"{ "meta": { "image": "page.png" }, "frames": { "idle.png": {
    "frame": { "x": 1, "y": 0, "w": 2, "h": 2 }, "trimmed": true,
    "spriteSourceSize": { "x": 2, "y": 0, "w": 2, "h": 2 }, "sourceSize": { "w": 4, "h": 2 }
} } }"#;

fn arrow() -> Image {
    distinct([4, 2])
}

/// A picture whose name is a number is a square of 2x2 in that [`numbered`] colour.
fn files() -> Files<'static> {
    Files::from_fn(|name| {
        Ok::<FileContent<'_>, &str>(match name {
            "arrow" => arrow().into(),
            "white" => solid([2, 2], WHITE).into(),
            "stripes" => row(&[BLACK, WHITE]).into(),
            "veil" => row(&[64, 127, 128, 255].map(|alpha| Color::rgba(255, 255, 255, alpha))).into(),
            "mobs/sheet.json" => SHEET.as_bytes().into(),
            "mobs/page.png" => arrow().into(),
            number => solid([2, 2], numbered(number.parse::<u16>().map_err(|_| "no such file")?.into())).into(),
        })
    })
}

fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(serde_json::from_value::<serde_json::Map<_, _>>(more).unwrap());
    base
}

fn frames_of(image: &str) -> Value {
    json!([{ "views": [{ "image": image }] }])
}

/// An entity with a sprite that has these fields.
fn entity(image: &str, fields: Value) -> Value {
    let sprite = json!({ "type": "sprite", "frames": frames_of(image), "pixelsPerMetre": 1 });
    json!({ "components": [merged(sprite, fields)] })
}

fn moved(entity: Value, transform: Value) -> Value {
    merged(entity, json!({ "transform": transform }))
}

fn named(name: &str, entity: Value) -> Value {
    merged(entity, json!({ "name": name }))
}

/// A camera that looks at the origin from `position`.
fn seen_from(position: [f32; 3]) -> Value {
    json!({ "camera": { "type": "orthographic", "height": 16, "position": position, "target": [0, 0, 0] } })
}

fn scene(entities: impl IntoIterator<Item = Value>, more: Value) -> Value {
    let base =
        json!({ "version": 1, "entities": Value::from_iter(entities), "meta": { "render": { "filter": "nearest" } } });
    merged(merged(base, seen_from([0.0, 0.0, 10.0])), more)
}

fn read(scene: &Value) -> Result<Stage, Refused> {
    Stage::read(scene.to_string().as_bytes(), &mut files())
}

#[track_caller]
fn image_of(stage: &mut Stage) -> Image {
    let mut scene = stage.scene();
    gpu().render_image(SIZE, |frame| frame.draw(&mut scene, stage.in_scene())).unwrap()
}

#[track_caller]
fn render(entities: impl IntoIterator<Item = Value>, more: Value) -> Image {
    image_of(&mut read(&scene(entities, more)).unwrap())
}

#[track_caller]
fn alone(image: &str, fields: Value) -> Image {
    render([entity(image, fields)], json!({}))
}

/// The pixel that is up and to the left of the origin.
fn middle(image: &Image) -> Color {
    pixel(image, 7, 7)
}

#[track_caller]
fn assert_shows(actual: &Image, picture: &Image, top_left: [u32; 2], what: impl std::fmt::Display) {
    assert_image(actual, &placed(picture, top_left, SIZE, BLACK), 1, what);
}

#[track_caller]
fn assert_color(actual: Color, expected: Color, what: impl std::fmt::Display) {
    assert!(difference(actual, expected) <= 1, "{what}: {actual:?} is not {expected:?}");
}

fn enlarged(image: &Image, times: [u32; 2]) -> Image {
    paint(image.size() * UVec2::from(times), |x, y| pixel(image, x / times[0], y / times[1]))
}
