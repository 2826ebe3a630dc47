//! A ship's instruments. There is no art: all of it is shapes and labels, in one layer and one draw.
//!
//! A drag pans and the wheel zooms, and the edges stay smooth. D shows each sprite's position, by debug drawing. Escape leaves.

mod instruments;

use spriggan::{Result, prelude::*};
use spriggan_example_support::run;

use crate::instruments::Instruments;

const SIZE: Vec2 = Vec2::new(960.0, 540.0);

fn main() -> Result {
    let mut layer = Layer::new(&Atlas::new());
    let instruments = Instruments::new(&mut layer)?;
    let (mut renderer, mut debug) = (SpriteRenderer::new().with_background(Color::hex(0x0e1420)), Sketch::new());
    debug.set_visible(false);
    let mut camera = CameraRig::new(Resolution::extend(SIZE))?.with_zoom_range(1.0..=200.0)?;
    camera.set_bounds(Rect::new(Vec2::ZERO, SIZE))?;

    run(Window::titled("Dashboard | the wheel zooms").size([960, 540]), move |frame| {
        let input = frame.input();
        camera.fit_window(frame)?;
        camera.pan_and_zoom(input, MouseButton::Left)?;
        renderer.set_screen(camera.screen());

        instruments.show(&mut layer, frame.tick().elapsed_seconds())?;

        let is_debugging = debug.is_visible() != input.was_pressed(Key::KeyD);
        debug.set_visible(is_debugging);
        debug.clear();
        for sprite in layer.iter().filter(|_| is_debugging) {
            debug.circle(layer.layer_position(sprite.index())?, 3.0, Color::hex(0xff40ff))?;
        }
        Ok(frame.draw(&mut renderer, (&mut layer, &mut debug))?)
    })
}
