//! Carry a flame through a wood and a crypt, to light the beacon. The levels are LDtk's.
//!
//! The arrows, A and D, or a gamepad run. Space or the gamepad's lowest button jumps, and higher if it is held. A touch
//! brings up buttons for both. Escape leaves. With `--png`, a script plays.

mod art;
mod game;
mod hero;
mod hud;
#[cfg(test)]
mod playthrough;
mod stage;

use spriggan::{Result, prelude::*};

use crate::game::Game;

fn main() -> Result {
    let mut game = Game::new()?;
    let demonstration = Script::new().press(Key::ArrowRight).wait(46).press(Key::Space);
    spriggan_example_support::run(Window::titled("Platformer").size([1280, 720]).script(demonstration), move |frame| {
        game.update(frame)?;
        game.draw(frame)
    })
}
