//! Clips. The mascots along the top play one run of numbered frames in four ways. The chicks have eight views, which
//! their headings choose among, and each footfall raises a puff of dust that removes itself. Their pictures are drawn
//! and packed when the program starts. The campfire is an animated PNG, which opens as a sheet with one clip.
//!
//! Click to make the chicks hop. Hold Space for slow motion, which the last mascot ignores. Escape leaves.

mod chicks;
mod pictures;

use spriggan::{Result, Timing, prelude::*};
use spriggan_example_support::{caption, run, woodland};

use crate::chicks::Chicks;

const WORLD: Vec2 = Vec2::new(960.0, 540.0);

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.wrap(Wrap::Repeat));
    let art = woodland(&atlas)?;
    let mut ground = Layer::new(&atlas);
    let turf = Sprite::new(art.frame("turf")?).at(WORLD / 2.0).size([4096.0; 2]).tiling([32.0; 2]);
    ground.add(turf)?;
    ground.add(Sprite::rect([-2000.0, -2000.0], [5000.0, 2190.0], Color::hex(0x1d3a2a).with_alpha(0.55)))?;

    let stride = Play::new(atlas.add_clip(Clip::new(art.numbered("spriggan")?).fps(6.0))?);
    let ways = [
        ("forward", stride),
        ("reverse", stride.direction(Direction::Reverse)),
        ("ping-pong, 2x", stride.direction(Direction::PingPong).speed(2.0)),
        ("real time", stride.timing(Timing::Real)),
    ];
    let mut mascots = Layer::new(&atlas);
    for ((name, play), x) in ways.into_iter().zip([150.0, 370.0, 590.0, 810.0]) {
        mascots.add(Sprite::new(art.frame("shadow")?).at([x, 132.0]))?;
        let mascot = mascots.add(Sprite::new(art.frame("spriggan_0")?).at([x, 136.0]))?;
        mascots.edit(mascot)?.play(play)?;
        mascots.add(Sprite::new(caption(&atlas, name)?).at([x, 164.0]))?;
    }

    let (mut chicks, mut renderer) = (Chicks::new(&atlas, &art)?, SpriteRenderer::new());
    run(Window::titled("Animation | click to hop, hold Space to slow").size(WORLD.as_uvec2()), move |frame| {
        renderer.set_camera(View::fitting(Rect::new(Vec2::ZERO, WORLD), frame.size()).unwrap_or_default());
        frame.set_time_scale(if frame.input().is_down(Key::Space) { 0.2 } else { 1.0 });
        if frame.input().was_pressed(MouseButton::Left) {
            chicks.hop()?;
        }
        mascots.advance(frame.tick());
        chicks.update(frame.tick())?;
        Ok(frame.draw(&mut renderer, (&mut ground, &mut mascots, chicks.layers()))?)
    })
}
