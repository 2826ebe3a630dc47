//! Scripts play the game, with no display.

use spriggan::{Result, prelude::*};

use crate::game::Game;

/// The frames at which a hero who never stops running has to jump.
const JUMPS: [u32; 14] = [46, 124, 162, 214, 280, 420, 480, 745, 861, 925, 998, 1054, 1093, 1131];

/// Only the last frame is drawn, so that a software GPU is quick enough.
fn play(script: Script, frames: u32) -> Result<(Game, Image)> {
    let (mut game, mut left) = (Game::new()?, frames);
    let picture = spriggan::run_headless(Window::default().size([426, 240]).script(script), frames, |frame| {
        game.update(frame)?;
        left -= 1;
        if left == 0 { game.draw(frame) } else { Ok(()) }
    })?;
    Ok((game, picture))
}

fn assert_runs_and_jumps(script: Script) -> Result {
    let moved = play(script, 20)?.0.hero.feet - Game::new()?.hero.feet;
    assert!(moved.x > 20.0 && moved.y < -40.0, "the hero moved by {moved}");
    Ok(())
}

#[test]
fn the_keys_light_the_beacon() -> Result {
    let jump = |script: Script, frame| script.wait_until(frame).press(Key::Space).wait(20).release(Key::Space);
    let script = JUMPS.into_iter().fold(Script::new().press(Key::ArrowRight), jump);
    let (game, picture) = play(script.wait(30).release(Key::ArrowRight), 1300)?;
    assert!(game.level == 1 && game.is_beacon_lit, "the hero got to {}", game.hero.feet);

    let (beacon, _) = game.stage.things.iter().find(|(entity, _)| entity.class == "Beacon").ok_or("no beacon")?;
    let heart = game.camera.to_target(beacon.position - Vec2::Y * 54.0);
    let color = picture.pixel(heart.as_uvec2()).ok_or("the beacon is out of view")?;
    assert!(color.r > 240 && color.g > 200, "the beacon's fire is {color:?}");
    Ok(())
}

#[test]
fn fingers_run_and_jump() -> Result {
    let running = Script::new().touch(0, TouchPhase::Started, [76.0, 212.0]);
    assert_runs_and_jumps(running.touch(1, TouchPhase::Started, [398.0, 212.0]))
}

#[cfg(feature = "gamepad")]
#[test]
fn a_gamepad_runs_and_jumps() -> Result {
    assert_runs_and_jumps(Script::new().left_stick(0, Vec2::X).press_gamepad(0, GamepadButton::South))
}
