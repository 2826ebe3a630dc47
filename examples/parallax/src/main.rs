//! An endless walk at dusk, with two kinds of parallax under one moving camera. The hills and the ground are strips:
//! one sprite each, fixed to the screen, whose picture scrolls. The clouds, trees and flowers are placed in the world,
//! on layers that `set_parallax` gives a share of the camera's movement.
//!
//! The left and right arrows turn round, Shift runs, Space pauses and Escape leaves.

mod scenery;

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, Fireflies, run, walk_cycle, woodland};

use crate::scenery::{BANDS, STRIPS};

const PATH: f32 = 492.0;
const SPEED: f32 = 130.0;
const STRIDE: f32 = 18.0;

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let mut rng = Rng::with_seed(6);
    let mut dusk = Dusk::new(&atlas, &art);
    let mut strips = STRIPS.iter().map(|strip| strip.layer(&atlas, &art)).collect::<Result<Vec<_>>>()?;
    let mut bands = BANDS.iter().map(|band| band.layer(&atlas, &art, &mut rng)).collect::<Result<Vec<_>>>()?;
    let mut fireflies = Fireflies::new(&atlas, &art, 36)?;
    fireflies.layer.set_order(scenery::order(1.0));

    let steps = walk_cycle(&art)?;
    let shadow = Sprite::new(art.frame("shadow")?);
    let mut mascot = Layer::new(&atlas).with_order(scenery::order(1.0));

    let (mut x, mut heading) = (500.0, 1.0);
    let mut renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    run(Window::titled("Parallax | arrows to turn, Shift to run").size([1120, 630]), move |frame| {
        if frame.input().was_pressed(Key::Space) {
            frame.set_time_scale(1.0 - frame.time_scale());
        }
        let input = frame.input();
        if input.was_pressed(Key::ArrowLeft) {
            heading = -1.0;
        } else if input.was_pressed(Key::ArrowRight) {
            heading = 1.0;
        }
        let pace = if input.is_down(Key::ShiftLeft) || input.is_down(Key::ShiftRight) { 3.0 } else { 1.0 };
        x += heading * pace * SPEED * frame.tick().seconds();

        let step = steps[(x.abs() / STRIDE) as usize % steps.len()];
        mascot.clear();
        mascot.extend([shadow.at([x, PATH]), Sprite::new(step).at([x, PATH]).flip_x(heading < 0.0)])?;

        // This zoom only fits the art to the window, so it is pinned: the distant layers then grow from the top left.
        let camera = dusk.fit(frame.size())?.pinned([x, Dusk::HEIGHT / 2.0], frame.size() / 2.0)?;
        renderer.set_camera(camera);
        let visible = camera.visible_bounds(frame.size())?;
        for (strip, layer) in STRIPS.iter().zip(&mut strips) {
            strip.scroll(layer, visible)?;
        }
        for layer in &mut bands {
            scenery::recycle(layer, visible);
        }
        let air = Rect::from_corners([visible.min.x, 340.0], [visible.max.x, 460.0]).grown(60.0);
        fireflies.drift(air, frame.tick().elapsed_seconds());

        // The layers' own orders interleave the strips and the bands.
        Ok(frame.draw(&mut renderer, (&mut dusk.sky, &mut strips, &mut bands, &mut mascot, &mut fireflies.layer))?)
    })
}
