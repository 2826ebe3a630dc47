use serde_json::{Value, json};

use super::*;

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);

fn blinking() -> Desk {
    let desk = Desk::new();
    desk.save("level/art/red.png", &solid([4, 2], RED));
    desk.save("level/art/green.png", &solid([4, 2], GREEN));
    let frames =
        ["red", "green"].map(|name| json!({ "name": name, "views": [{ "image": format!("art/{name}.png") }] }));
    let sprite = json!({
        "type": "sprite", "billboard": "flat", "pixelsPerMetre": 1, "color": "pink", "frames": frames,
        "animations": [{ "name": "blink", "frames": ["red", "green"], "fps": 2 }], "animation": "blink",
    });
    let camera = json!({ "type": "orthographic", "height": 4 });
    let scene = json!({ "version": 1, "camera": camera, "entities": [{ "name": "eye", "components": [sprite] }] });
    desk.write("level/scene.json", scene.to_string());
    desk
}

#[test]
fn render_draws_a_scene_at_a_size_and_a_time() {
    let desk = blinking();
    for (time, color) in [("0", RED), ("0.6", GREEN), ("1e9", RED)] {
        let outcome = desk.succeed(["render", "level/scene.json", "-o", "out/a.png", "--size", "8x4", "--time", time]);
        let expected =
            Image::from_fn(
                [8, 4],
                |x, y| if (2..6).contains(&x) && (1..3).contains(&y) { color } else { Color::BLACK },
            );
        assert_eq!(Image::open(desk.path("out/a.png")).unwrap().pixels(), expected.unwrap().pixels());
        assert_eq!(outcome.err.matches("warning: ").count(), 1);
    }
}

#[test]
fn render_refuses_bad_usage_and_keeps_its_inputs() {
    let desk = blinking();
    let code = |more: &[&str]| desk.run(["render", "level/scene.json"].iter().chain(more)).code;
    for bad in [["--size", "8"], ["--size", "0x4"], ["--time", "-1"], ["--time", "NaN"]] {
        assert_eq!(code(&["-o", "a.png", bad[0], bad[1]]), 2, "{bad:?}");
    }
    assert_eq!([code(&["-o", "a.png", "--size", "999999x1"]), code(&["-o", "level/art/red.png"])], [1, 1]);
    assert!(!desk.path("a.png").exists() && Image::open(desk.path("level/art/red.png")).unwrap() == solid([4, 2], RED));
}

#[test]
fn check_reports_every_fault_as_lines_or_as_json() {
    let desk = blinking();
    assert_eq!(desk.succeed(["check", "level/scene.json"]).out, "level/scene.json is a good scene\n");
    let report = |outcome: &Outcome| serde_json::from_str::<Value>(&outcome.out).unwrap();
    let good = report(&desk.succeed(["check", "level/scene.json", "--json"]));
    assert_eq!(
        (&good["ok"], &good["errors"], &good["warnings"][0]["entity"]),
        (&json!(true), &json!([]), &json!("eye"))
    );

    let text = fs::read_to_string(desk.path("level/scene.json")).unwrap();
    desk.write("level/scene.json", text.replace("\"fps\"", "\"fp\\u001bs\"").replace("green.png", "gone.png"));
    let lines = desk.run(["check", "level/scene.json"]);
    assert!(lines.code == 1 && lines.err.ends_with("has 2 faults\n") && !lines.err.contains('\u{1b}'), "{lines:?}");

    let outcome = desk.run(["check", "level/scene.json", "--json"]);
    let missing = json!({
        "code": "sprite-image-missing", "entity": "eye", "path": "$.entities[0].components[0].frames[1].views[0].image",
        "message": "\"art/gone.png\": there is no such file",
    });
    assert_eq!((outcome.code, &report(&outcome)["ok"], &report(&outcome)["errors"][1]), (1, &json!(false), &missing));
    assert_eq!(report(&desk.run(["check", "none.json", "--json"]))["errors"][0]["code"], "scene-invalid");
}

#[test]
fn schema_prints_the_schema() {
    let schema: Value = serde_json::from_str(&Desk::new().succeed(["schema"]).out).unwrap();
    assert_eq!(schema["properties"]["version"]["const"], 1);
}
