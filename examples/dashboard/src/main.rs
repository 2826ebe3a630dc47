//! A ship's instruments. There is no art: all of it is shapes and labels, in one layer and one draw.
//!
//! The wheel zooms about the pointer, and the edges stay smooth. D shows each sprite's position, by debug drawing. Escape leaves.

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
    let (mut zoom, mut focus) = (1.0, SIZE / 2.0);

    run(Window::titled("Dashboard | the wheel zooms").size([960, 540]), move |frame| {
        let (input, fitted) = (frame.input(), (frame.size() / SIZE).min_element());
        let pointer = input.pointer().unwrap_or(frame.size() / 2.0) - frame.size() / 2.0;
        let wanted = (zoom * 1.2_f32.powf(input.wheel().y)).clamp(1.0, 200.0);
        focus = if wanted > 1.0 { focus + pointer / fitted * (1.0 / zoom - 1.0 / wanted) } else { SIZE / 2.0 };
        zoom = wanted;
        renderer.set_camera(View::zoomed(fitted * zoom).centered_on(focus, frame.size()).unwrap_or_default());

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
