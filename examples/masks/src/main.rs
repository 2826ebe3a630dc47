//! Masks and filters in a game's interface: a round minimap, a health orb, a frosted pause menu, and a wipe between day and
//! night.
//!
//! Space pauses and plays, and N changes the time of day. Escape leaves.

mod minimap;
mod orb;
mod pause_menu;
mod wood;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{run, woodland};

use crate::{minimap::Minimap, orb::Orb, pause_menu::PauseMenu, wood::Wood};

/// The interface is laid out for a screen that is so many units high.
const HEIGHT: f32 = 630.0;
const WIPE_SECONDS: f32 = 2.0;

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let mut wood = Wood::new(&atlas, &art)?;
    let (mut minimap, mut orb) = (Minimap::new(&atlas, &art, &wood)?, Orb::new(&atlas, &art)?);
    let mut menu = PauseMenu::new(&atlas)?;

    // The wood has a renderer of its own, and reaches the interface's as a picture.
    let mut view = Group::new();
    // The last picture of the old time of day, with a hole in it that grows.
    let mut wipe = Group::new().with_mask_mode(MaskMode::InvertedAlpha);
    let mut wiped_at = None;

    let mut renderer = SpriteRenderer::new();
    run(Window::titled("Masks | Space to pause, N for night or day").size([1120, 630]), move |frame| {
        let (pixels, now) = (frame.size(), frame.tick().elapsed_seconds());
        let size = pixels * HEIGHT / pixels.y;
        renderer.set_camera(View::zoomed(pixels.y / HEIGHT));
        menu.is_open ^= frame.input().was_pressed(Key::Space);
        wood.update(pixels, if menu.is_open { 0.0 } else { frame.tick().seconds() })?;

        if wiped_at.is_none() || frame.input().was_pressed(Key::KeyN) {
            wipe.capture(frame, |frame| wood.draw(frame))?;
            (wood.is_night, wiped_at) = (!wood.is_night, Some(now));
        }
        let wiped = (now - wiped_at.unwrap_or(now)) / WIPE_SECONDS;
        wipe.set_mask(Mask::circle(size / 2.0, wiped.sqrt() * size.length() / 2.0));
        if wiped > 1.0 {
            wipe.release_capture();
        }

        view.capture(frame, |frame| wood.draw(frame))?;
        minimap.update(Vec2::new(size.x - 120.0, 120.0), wood.walker)?;
        orb.update(Vec2::new(100.0, size.y - 100.0), 0.6 + 0.25 * (wood.time * 0.7).sin(), now)?;
        menu.update(size / 2.0 + Vec2::Y * 170.0, frame.tick().seconds())?;
        Ok(frame.draw(&mut renderer, (&mut view, &mut wipe, minimap.layers(), orb.layers(), menu.layers()))?)
    })
}
