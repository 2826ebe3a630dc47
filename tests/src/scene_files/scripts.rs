use std::time::Duration;

use super::*;

fn stage() -> Stage {
    let frames = ["white", "arrow", "1"].map(|name| json!({ "name": name, "views": [{ "image": name }] }));
    let animations = json!([{ "name": "walk", "frames": ["arrow", "1"], "loop": false }]);
    let hero = merged(entity("", json!({ "frames": frames, "animations": animations })), json!({ "parent": "cart" }));
    read(&scene([json!({ "name": "cart" }), named("hero", hero)], json!({}))).unwrap()
}

#[test]
fn play_stop_and_set_frame() -> Result {
    let (mut stage, step) = (stage(), Duration::from_millis(100));
    stage.entity("hero")?.play("walk")?;
    assert_shows(&image_of(&mut stage), &arrow(), [6, 6], "at once");
    stage.advance(step);
    assert_eq!(stage.entity("hero")?.keep_playing("walk")?.frame()?, Some("1"));
    assert_color(middle(&image_of(&mut stage)), numbered(1), "a step on");
    assert!(stage.entity("hero")?.is_playing()?);
    stage.advance(step);
    assert_eq!((stage.entity("hero")?.is_playing()?, stage.entity("hero")?.animation()?), (false, Some("walk")));

    stage.entity("hero")?.play("walk")?.stop()?;
    stage.advance(step);
    assert_shows(&image_of(&mut stage), &arrow(), [6, 6], "stopped");
    stage.entity("hero")?.play("walk")?.set_frame("white")?;
    stage.advance(step);
    assert_eq!(middle(&image_of(&mut stage)), WHITE);
    Ok(())
}

#[test]
fn flip_tint_opacity_and_visibility() -> Result {
    let mut stage = stage();
    stage.entity("hero")?.set_tint(RED)?;
    for opacity in [0.4, 1.0, 0.2, 1.0] {
        stage.entity("hero")?.set_opacity(opacity)?;
        assert_color(middle(&image_of(&mut stage)), BLACK.lerp(RED, opacity), opacity);
    }
    stage.entity("hero")?.set_tint(WHITE)?.set_frame("arrow")?.set_flip_x(true)?.set_flip_y(true)?;
    assert_shows(&image_of(&mut stage), &flipped(&arrow(), Flip::XY), [6, 8], "flipped");
    assert!(!stage.entity("hero")?.set_visible(false)?.is_visible()?);
    assert_filled(&image_of(&mut stage), BLACK, 0, "hidden");
    Ok(())
}

#[test]
fn moving_takes_children_and_followers_along_and_facing_picks_the_view() -> Result {
    let mut stage = stage();
    let plate = stage.entity("hero")?.set_frame("arrow")?.set_position([1.0, 0.0, 0.0])?.follower();
    stage.entity("cart")?.translate([-4.0, 2.0, 0.0])?.set_scale([2.0, 1.0, 1.0])?;
    assert_shows(&image_of(&mut stage), &enlarged(&arrow(), [2, 1]), [2, 4], "moved");
    assert_eq!(plate.world_position(), DVec3::new(-2.0, 2.0, 0.0));

    let views = ["0", "1", "2", "3"].map(|image| json!({ "image": image }));
    let mut stage = read(&scene([named("guard", entity("", json!({ "frames": [{ "views": views }] })))], json!({})))?;
    for (direction, view) in [(DVec3::Z, 0), (DVec3::NEG_X, 1), (DVec3::NEG_Z, 2), (DVec3::X, 3), (DVec3::ZERO, 3)] {
        stage.entity("guard")?.face(direction)?.set_opacity(if view == 1 { 0.9999 } else { 1.0 })?;
        assert_color(middle(&image_of(&mut stage)), numbered(view), direction);
    }
    Ok(())
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() -> Result {
    let mut stage = stage();
    stage.entity("hero")?.play("walk")?;
    let (before, mut hero) = (image_of(&mut stage), stage.entity("hero")?);
    let refusals = [
        hero.play("wlak").err(),
        hero.set_frame("blue").err(),
        hero.set_opacity(f32::NAN).err(),
        hero.set_position([f64::NAN; 3]).err(),
    ];
    let expected = [
        r#"sprite-play-unknown: $.entities[1].components[0].animations (entity "hero"): the sprite has no animation "wlak"; did you mean "walk"?"#,
        r#"sprite-frame-unknown: $.entities[1].components[0].frames (entity "hero"): the sprite has no frame "blue""#,
        r#"sprite-invalid: $.entities[1].components[0].opacity (entity "hero"): this must be from 0 to 1, not NaN"#,
        r#"scene-invalid: $.entities[1].transform.position (entity "hero"): this is no position"#,
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap().to_string()), expected);
    assert!(hero.is_playing()?);
    assert_image(&image_of(&mut stage), &before, 0, "unchanged");

    let mut cart = stage.entity("cart")?;
    for refusal in [
        cart.play("walk").err(),
        cart.stop().err(),
        cart.set_frame("1").err(),
        cart.set_tint(RED).err(),
        cart.set_opacity(9.0).err(),
    ] {
        let expected =
            r#"script-call-inapplicable: $.entities[0].components (entity "cart"): the entity has no sprite"#;
        assert_eq!(refusal.unwrap().to_string(), expected);
    }
    assert_eq!(stage.entity("her").unwrap_err().code, Code::ScriptEntityUnknown);
    Ok(())
}
