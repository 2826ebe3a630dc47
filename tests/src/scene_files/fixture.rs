//! `version_1.json` stands for the files that users have. It must never be edited, and must always draw the same.

use std::time::Duration;

use fastrand::Rng;

use super::*;

const VERSION_1: &str = include_str!("version_1.json");

#[test]
fn a_version_1_scene_draws_as_it_did() -> Result {
    let mut stage = Stage::read(VERSION_1.as_bytes(), &mut files())?;
    stage.advance(Duration::from_millis(500));
    let expected = [
        // Half of the ambient light, and a tenth fogged.
        ([0, 15], Color::rgb(115, 61, 26), "floor"),
        ([2, 7], numbered(1).lerp(BLUE, 0.1), "guard"),
        ([11, 7], pixel(&arrow(), 2, 0).lerp(BLUE, 0.1), "sign"),
        ([8, 2], Color::rgb(0, 115, 38), "ghost"),
        ([0, 0], Color::rgb(0, 0, 51), "background"),
    ];
    let image = image_of(&mut stage);
    expected.into_iter().for_each(|([x, y], color, what)| assert_color(pixel(&image, x, y), color, what));
    assert!(stage.warnings().is_empty() && stage.names().eq(["room", "guard", "sign", "ghost"]));
    Ok(())
}

/// Whatever passes the check must draw, and whatever fails must say where.
#[test]
fn a_scene_with_any_values_changed_draws_or_is_refused() -> Result {
    fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
        let keyed = value.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
        let numbered =
            value.as_array().into_iter().flatten().enumerate().map(|(index, inner)| (index.to_string(), inner));
        keyed.chain(numbered).for_each(|(step, inner)| pointers(inner, format!("{at}/{step}"), all));
        all.push(at);
    }
    let (original, mut all, mut rng) = (serde_json::from_str::<Value>(VERSION_1)?, Vec::new(), Rng::with_seed(1));
    pointers(&original, String::new(), &mut all);
    let odd = json!([
        0,
        -1,
        0.5,
        1e30,
        -1e30,
        1e-30,
        1e-320,
        1e300,
        u64::MAX,
        "",
        "room",
        "1",
        null,
        true,
        [],
        {},
        [0, 0, 0]
    ]);

    let mut drawn = 0;
    for _ in 0..1500 {
        let (mut changed, mut changes) = (original.clone(), Vec::new());
        for _ in 0..rng.usize(1..3) {
            let (pointer, value) = (&all[rng.usize(..all.len())], &odd[rng.usize(..17)]);
            changed.pointer_mut(pointer).into_iter().for_each(|old| old.clone_from(value));
            changes.push((pointer, value));
        }
        match read(&changed) {
            Ok(mut stage) => {
                let mut scene = stage.scene();
                let outcome = gpu().render_image([1, 1], |frame| frame.draw(&mut scene, stage.in_scene()));
                assert!(outcome.is_ok(), "{changes:?}: {outcome:?}");
                drawn += 1;
            }
            Err(refused) => assert!(
                !changed.is_object() || refused.refusals.iter().all(|fault| fault.path != "$"),
                "{changes:?}: {refused}"
            ),
        }
    }
    assert!(drawn > 50, "only {drawn} were drawn");
    Ok(())
}
