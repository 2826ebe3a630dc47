//! Saved worlds hold these forms, so they must never change.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use spriggan::{AtlasFrame, Borders, Turn};

use super::*;

#[track_caller]
fn assert_saved_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(component: T, saved: Value) {
    assert_eq!(serde_json::to_value(&component).unwrap(), saved);
    assert_eq!(serde_json::from_value::<T>(saved).unwrap(), component);
}

#[test]
fn components_keep_their_saved_forms() {
    assert_saved_as((Drawn, SortByY, Rotation(0.5)), json!([null, null, 0.5]));
    assert_saved_as((Position::new(1.0, 2.0), Size::new(3.0, 4.0)), json!([[1.0, 2.0], [3.0, 4.0]]));
    assert_saved_as((Scale::new(1.0, 2.0), Pivot::new(0.5, 1.0)), json!([[1.0, 2.0], [0.5, 1.0]]));
    assert_saved_as(
        (Tint(Color::rgba(1, 2, 3, 4)), ShaderValue([0.5; 4])),
        json!([[1, 2, 3, 4], [0.5, 0.5, 0.5, 0.5]]),
    );
    assert_saved_as(Parent(World::new().spawn(())), json!(1u64 << 32));
    assert_saved_as(RenderOrder::layer(-1).z(0.5).order(2), json!({ "layer": -1, "z": 0.5, "order": 2 }));
    assert_saved_as(Tiling::times([2.0, 1.0]), json!({ "times": [2.0, 1.0], "scroll": [0.0, 0.0] }));
    assert_saved_as((Blend::OneOne, Flip::X), json!(["one_one", { "x": true, "y": false, "diagonal": false }]));
    assert_saved_as(
        Sampling::NEAREST.wrap(Wrap::Repeat),
        json!({ "filter": "nearest", "wrap": "repeat", "mipmaps": false, "clamp_to_frame": true, "premultiplied_filtering": true }),
    );

    let rect = PixelRect::new([1, 2], [3, 4]);
    let saved_rect = json!({ "origin": [1, 2], "size": [3, 4] });
    let frame = AtlasFrame::new(rect).turned(Turn::Half).trimmed([8, 9], [2.0, 0.0]).borders(Borders::default());
    assert_saved_as(Texture::new("a.png"), json!({ "key": "a.png", "frame": null }));
    assert_saved_as(
        Texture::new("a.png").with_frame(frame),
        json!({ "key": "a.png", "frame": {
            "page": 0, "rect": saved_rect, "turn": "half", "source_size": [8, 9], "offset": [2.0, 0.0],
            "pivot": [0.5, 0.5], "borders": { "left": 0, "top": 0, "right": 0, "bottom": 0 },
        } }),
    );
    assert_saved_as(
        Camera2d::zoomed(2.0).texture("map", [4, 4]).viewport(rect).background(RED).layers(0..=3),
        json!({
            "active": true, "zoom": 2.0, "target": { "texture": { "key": "map", "size": [4, 4] } },
            "viewport": saved_rect, "background": [255, 0, 0, 255], "layers": { "start": 0, "end": 3 }, "order": 0,
        }),
    );
}

#[test]
fn missing_fields_take_their_defaults_and_unknown_ones_are_refused() -> Result {
    assert_eq!(serde_json::from_str::<Camera2d>(r#"{ "zoom": 3 }"#)?, Camera2d::zoomed(3.0));
    assert!(serde_json::from_str::<Camera2d>(r#"{ "zom": 3 }"#).unwrap_err().to_string().contains("zom"));
    let custom = Blend::Custom { state: wgpu::BlendState::REPLACE, source: Alpha::Straight };
    assert!(serde_json::to_string(&custom).is_err());
    Ok(())
}

#[test]
fn a_saved_frame_that_makes_no_sense_shows_white() -> Result {
    let mut stage = Stage::new(gpu(), [1, 1]);
    let fine = stage.texture("a", solid([4, 4], MAGENTA)).with_frame(PixelRect::new([0, 0], [1, 1]));
    let saved = serde_json::to_string(&fine)?.replace("\"origin\":[0,0]", "\"origin\":[4294967295,0]");
    speck(0.0, 0.0, WHITE).with(serde_json::from_str::<Texture>(&saved)?).spawn(&mut stage.world);
    assert_filled(&stage.image(), WHITE, 0, saved);
    assert_eq!(stage.renderer.textures().errors().count(), 1);
    Ok(())
}
