//! As many hopping bunnies as the GPU can draw, all in one draw call. A compute shader moves them, their clip plays on the GPU,
//! and those that others hide are not drawn. So the CPU does nothing for a bunny once it is born.
//!
//! Hold the left mouse button to add more, press Space to pause, C to turn culling off and on, and Escape to leave. With a
//! real GPU, try `--release -- --count 1000000`.

mod hop;
mod meter;

use std::time::Duration;

use clap::Parser;
use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, Output, woodland};

use crate::{
    hop::{Hop, Hopper},
    meter::Meter,
};

const FIRST_WIDTH: f32 = 960.0;
const COATS: [u32; 6] = [0xffffff, 0xffb3c7, 0xffd98a, 0xb5f0c0, 0xa8dcff, 0xd5b8ff];

/// As many bouncing bunnies as the GPU can draw
#[derive(Parser)]
struct Options {
    /// How many bunnies to start with
    #[arg(long, value_name = "N", default_value_t = 300)]
    count: usize,
    #[command(flatten)]
    output: Output,
}

fn main() -> Result {
    let Options { count, output } = Options::parse();
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let poses = atlas.add_clip(Clip::new([art.frame("bunny_0")?, art.frame("bunny_1")?]).fps(4.0))?;
    let mut rng = Rng::with_seed(1);

    let mut bunnies = Layer::<Hop>::with_data(&atlas);
    for _ in 0..count {
        let top = Vec2::new(rng.f32() * FIRST_WIDTH, 90.0 + rng.f32() * 380.0);
        let hop = Hop::through(top, rng.f32() * 4.0, &mut rng);
        breed(&mut bunnies, poses, hop, &mut rng)?;
    }

    let (mut dusk, mut hopper, mut meter) = (Dusk::new(&atlas, &art), Hopper::default(), Meter::new(&output));
    let (mut renderer, mut hud) = (SpriteRenderer::new().with_background(Dusk::BACKGROUND), SpriteRenderer::hud());
    let window = Window::titled("Bunnymark").size([FIRST_WIDTH as u32, Dusk::HEIGHT as u32]);
    output.run(window, move |frame| {
        let (camera, now) = (dusk.fit(frame.size())?, frame.tick().elapsed_seconds());
        renderer.set_camera(camera);

        if frame.input().was_pressed(Key::Space) {
            frame.set_time_scale(1.0 - frame.time_scale());
        }
        if frame.input().was_pressed(Key::KeyC) {
            let was_on = bunnies.culling() == Culling::Auto;
            bunnies.set_culling(if was_on { Culling::Never } else { Culling::Auto });
        }
        if let Some(pointer) = frame.input().pointer()
            && frame.input().is_down(MouseButton::Left)
        {
            // The more there are, the faster they breed, so that a million is within a thumb's patience.
            for _ in 0..=(bunnies.len() as f32 * frame.tick().real_seconds()) as usize {
                breed(&mut bunnies, poses, Hop::through(camera.to_world(pointer)?, now, &mut rng), &mut rng)?;
            }
        }

        bunnies.advance(frame.tick());
        hopper.place(frame, &mut bunnies, now, dusk.width())?;
        frame.draw(&mut renderer, (dusk.layers(), &mut bunnies))?;
        let figures = meter.update(frame, bunnies.len(), bunnies.culling())?;
        Ok(frame.draw(&mut hud, figures)?)
    })
}

fn breed(bunnies: &mut Layer<Hop>, poses: ClipId, hop: Hop, rng: &mut Rng) -> Result {
    let bunny = Sprite::new(bunnies.atlas().first_frame(poses)?)
        .scale(0.45 + rng.f32() * 0.2)
        .tint(Color::hex(COATS[rng.usize(..COATS.len())]))
        .flip_x(hop.goes_left());
    let index = bunnies.add_with(bunny, hop)?;
    bunnies.edit(index)?.play(Play::new(poses).starting_at(Duration::from_millis(rng.u64(..500))))?;
    Ok(())
}
