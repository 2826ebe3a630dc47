//! Catch fireflies together. The game takes thirty steps a second, and is drawn smoothly between them.
//!
//! The mascot runs with the arrows or WASD and jumps with Space, or follows a finger and jumps at a second one. Each
//! gamepad that is plugged in brings another animal, which jumps with the lowest button. F fills the screen, P pauses,
//! and Escape leaves. With `--png`, a script plays.

mod game;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, run, woodland};

use crate::game::{Controls, Game, Player};

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let (mut dusk, mut game) = (Dusk::new(&atlas, &art), Game::new());
    let (mut animals, mut lights) = (Layer::new(&atlas), Layer::new(&atlas).with_blend(Blend::Additive));
    let mut renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    let mut physics = FixedStep::per_second(30);

    run(Window::titled("Couch").size([960, 540]).script(demonstration()), move |frame| {
        let input = frame.input();
        if input.was_pressed(Key::KeyF) {
            let fullscreen = !frame.is_fullscreen();
            frame.set_fullscreen(fullscreen);
            frame.set_cursor_visible(!fullscreen);
        }
        if input.was_pressed(Key::KeyP) || input.was_pressed(GamepadButton::Start) {
            frame.set_time_scale(1.0 - frame.time_scale());
        }

        let camera = dusk.fit(frame.size())?;
        let pixels_per_unit = frame.size().y / Dusk::HEIGHT;
        physics.advance(frame.tick(), input);
        while let Some((tick, input)) = physics.next_step() {
            game.seat(input.gamepads().map(Gamepad::player), dusk.width());
            game.step(tick.seconds(), dusk.width(), |player| controls(input, player, pixels_per_unit));
        }

        game.show(&art, physics.fraction(), &mut animals, &mut lights)?;
        renderer.set_camera(camera);
        Ok(frame.draw(&mut renderer, (dusk.layers(), &mut animals, &mut lights))?)
    })
}

fn controls(input: &Input, player: &Player, pixels_per_unit: f32) -> Controls {
    if let Some(gamepad) = player.gamepad.and_then(|number| input.gamepad(number)) {
        return Controls { run: gamepad.direction().x, jump: gamepad.was_pressed(GamepadButton::South) };
    }
    match input.touches() {
        [] => Controls { run: input.key_direction().x, jump: input.was_pressed(Key::Space) },
        [first, others @ ..] => Controls {
            run: ((first.position.x / pixels_per_unit - player.position.x) / 60.0).clamp(-1.0, 1.0),
            jump: others.iter().any(|touch| touch.is_new),
        },
    }
}

fn demonstration() -> Script {
    let running =
        Script::new().press(Key::ArrowLeft).left_stick(0, [-0.7, 0.0]).connect_gamepad(1).left_stick(2, Vec2::X);
    running.wait(30).tap(Key::Space).wait(8).press_gamepad(2, GamepadButton::South).wait(10).press(GamepadButton::South)
}
