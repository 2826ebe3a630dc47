//! A crypt that is all in `scene/dungeon.json`. This program only scripts it, by the names of its entities. Each
//! character has eight views, of which three are mirrored, and the camera sees the one that suits.
//!
//! The arrow keys or WASD walk, and Q and E turn the camera. Escape leaves. `spriggan view` opens the same file.

use spriggan::{Result, prelude::*};
use spriggan_example_support::run;

const SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scene/dungeon.json");
const FLOOR: DVec3 = DVec3::new(5.4, 0.0, 5.4);
const SPEED: f64 = 2.6;

fn main() -> Result {
    let mut stage = Stage::load(SCENE)?;
    let (mut scene, mut yaw) = (stage.scene(), 0.0);
    let camera = scene.camera();

    run(Window::titled("Dungeon").size([1280, 720]), move |frame| {
        let (seconds, time) = (frame.tick().seconds(), f64::from(frame.tick().elapsed_seconds()));
        yaw += frame.input().axis(Key::KeyQ, Key::KeyE) * seconds;
        let (turn, focus) = (Quat::from_rotation_y(yaw).as_dquat(), stage.focus());
        let view = camera.at(focus + turn * (camera.position - focus)).looking_at(focus);
        scene.set_camera(view);

        let input = frame.input().direction().as_dvec2();
        let step = (view.right() * input.x + view.right().cross(DVec3::Y) * input.y) * SPEED * f64::from(seconds);
        let mut knight = stage.entity("knight")?;
        let position = (knight.position() + step).clamp(-FLOOR, FLOOR);
        knight.set_position(position)?.face(step)?.keep_playing(if step == DVec3::ZERO { "stand" } else { "walk" })?;

        for (name, start) in [("sentry", 0.3), ("sergeant", 3.4)] {
            let (sin, cos) = (start + time * 0.35).sin_cos();
            stage.entity(name)?.set_position([3.0 * cos, 0.0, 3.0 * sin])?.face([-sin, 0.0, cos])?;
        }
        let mut wizard = stage.entity("wizard")?;
        wizard.face(position - wizard.position())?;

        let (sin, cos) = (0.8 + time * 0.25).sin_cos();
        let mut ghost = stage.entity("ghost")?;
        ghost.set_position([4.2 * cos, 0.35 + 0.15 * (time * 2.0).sin(), 1.0 - 2.0 * sin])?.face([
            -4.2 * sin,
            0.0,
            -2.0 * cos,
        ])?;
        ghost.set_opacity(0.5 + 0.15 * time.sin() as f32)?;

        stage.advance(frame.tick());
        Ok(frame.draw(&mut scene, stage.in_scene())?)
    })
}
