//! As many bouncing bunnies as the GPU can draw, all in one draw call. Each keeps its velocity as the layer's own
//! per-sprite data, and one loop over the columns moves them all. The title shows what a frame costs.
//!
//! Hold the left mouse button to add more, press Space to pause and Escape to leave. With a real GPU, try
//! `--release -- --count 1000000`.

mod meter;

use clap::Parser;
use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, Output, woodland};

use crate::meter::Meter;

const FIRST_WIDTH: f32 = 960.0;
const GROUND: f32 = Dusk::HEIGHT - 24.0;
const GRAVITY: f32 = 700.0;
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

struct Velocity(Vec2);

fn main() -> Result {
    let Options { count, output } = Options::parse();
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let poses = [art.frame("bunny_0")?, art.frame("bunny_1")?];
    let mut rng = Rng::with_seed(1);

    let mut bunnies = Layer::<Velocity>::with_data(&atlas);
    bunnies.extend_with((0..count).map(|_| {
        let position = Vec2::new(rng.f32() * FIRST_WIDTH, GROUND - rng.f32() * 200.0);
        bunny(&mut rng, poses, position)
    }))?;

    let mut dusk = Dusk::new(&atlas, &art);
    let mut meter = Meter::default();
    let mut renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    let window = Window::titled("Bunnymark").size([FIRST_WIDTH as u32, Dusk::HEIGHT as u32]);
    output.run(window, move |frame| {
        let camera = dusk.fit(frame.size())?;
        renderer.set_camera(camera);

        if frame.input().was_pressed(Key::Space) {
            frame.set_time_scale(1.0 - frame.time_scale());
        }
        if let Some(pointer) = frame.input().pointer()
            && frame.input().is_down(MouseButton::Left)
        {
            // The more there are, the faster they breed, so that a million is within a thumb's patience.
            let litter = (bunnies.len() as f32 * frame.tick().real_seconds()).ceil() as usize;
            let position = camera.to_world(pointer)?;
            bunnies.extend_with((0..litter.max(1)).map(|_| bunny(&mut rng, poses, position)))?;
        }

        // Columns that are left alone are not uploaded, so a paused frame sends no bunny to the GPU.
        if frame.time_scale() > 0.0 {
            hop(&mut bunnies, &mut rng, dusk.width(), frame.tick().seconds());
        }
        meter.update(frame, bunnies.len());
        Ok(frame.draw(&mut renderer, (dusk.layers(), &mut bunnies))?)
    })
}

fn bunny(rng: &mut Rng, poses: [FrameId; 2], position: Vec2) -> (Sprite, Velocity) {
    let velocity = Vec2::new(rng.f32() * 360.0 - 180.0, rng.f32() * -500.0);
    let sprite = Sprite::new(poses[rng.usize(..poses.len())])
        .at(position)
        .scale(0.45 + rng.f32() * 0.2)
        .tint(Color::hex(COATS[rng.usize(..COATS.len())]))
        .flip_x(velocity.x < 0.0);
    (sprite, Velocity(velocity))
}

fn hop(bunnies: &mut Layer<Velocity>, rng: &mut Rng, width: f32, seconds: f32) {
    let ColumnsMut { mut positions, mut looks, data, .. } = bunnies.columns_mut();
    for (index, (position, Velocity(velocity))) in positions.iter_mut().zip(data).enumerate() {
        velocity.y += GRAVITY * seconds;
        *position += *velocity * seconds;
        if position.y > GROUND {
            position.y = GROUND;
            velocity.y = -250.0 - rng.f32() * 520.0;
        }
        if (position.x < 0.0 && velocity.x < 0.0) || (position.x > width && velocity.x > 0.0) {
            position.x = position.x.clamp(0.0, width);
            velocity.x = -velocity.x;
            // Indexing marks this one look as changed, where iterating would upload them all.
            looks[index].set_flip_x(velocity.x < 0.0);
        }
    }
}
