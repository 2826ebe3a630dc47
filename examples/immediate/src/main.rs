//! Sky lanterns, with nothing kept from one frame to the next: each is worked out from the time, and pushed. Their two
//! dozen textures load by name and share a page, so however they interleave they are one draw call, and their glows
//! another. Most are out of view, and are culled.
//!
//! The arrow keys look around. Escape leaves.

mod paper;

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, run, woodland};

const COUNT: u32 = 2400;
const SKY_WIDTH: f32 = 6000.0;
const HORIZON: f32 = 400.0;
const GLOW: Color = Color::hex(0xff8a30);

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let (mut dusk, glow, lanterns) = (Dusk::new(&atlas, &art), art.frame("glow")?, paper::lanterns());

    let textures = Textures::from_fn(paper::paint).with_sampling(Sampling::LINEAR.mipmaps(true));
    let mut batch = Batch::with_textures(textures).with_atlas(&atlas);
    let (mut backdrop, mut renderer) = (SpriteRenderer::new().with_background(Dusk::BACKGROUND), BatchRenderer::hud());
    let mut look = 0.0;

    run(Window::titled("Immediate mode").size([960, 540]), move |frame| {
        let time = frame.tick().elapsed_seconds();
        look += (frame.input().direction().x * 400.0 + 12.0) * frame.tick().seconds();

        batch.clear();
        let mut rng = Rng::with_seed(5);
        for _ in 0..COUNT {
            let nearness = 1.0 / (1.05 + 13.0 * rng.f32().sqrt());
            let (age, phase) = ((rng.f32() + time / 70.0).fract(), rng.f32() * 100.0);
            let x = (rng.f32() * SKY_WIDTH - look * nearness).rem_euclid(SKY_WIDTH) - SKY_WIDTH / 2.0;
            let y = HORIZON + 170.0 * nearness - age * (330.0 + 600.0 * nearness);
            let (position, sway) = (Vec2::new(x, y), (time * 0.7 + phase).sin());
            let opacity = (age * 20.0).min((1.0 - age) * 6.0).min(0.55 + nearness * 2.0).min(1.0);
            let flicker = 0.3 + 0.05 * (time * 9.0 + phase).sin();

            let lantern = Sprite::new(&lanterns[rng.usize(..lanterns.len())]).at(position).scale(nearness);
            batch.push(lantern.rotation(sway * 0.09).opacity(opacity).z(nearness))?;
            let halo = Sprite::new(glow).at(position).scale(nearness * 2.4).tint(GLOW).opacity(opacity * flicker);
            batch.push(halo.layer(-1).blend(Blend::Additive))?;
        }

        let camera = dusk.fit(frame.size())?;
        backdrop.set_camera(camera);
        renderer.set_camera(camera);
        frame.draw(&mut backdrop, dusk.layers())?;
        frame.draw(&mut renderer, &mut batch)?;

        let stats = renderer.stats();
        let (visible, culled, draws) = (stats.visible, stats.culled, stats.draw_calls);
        frame.set_title(&format!("Immediate mode | {visible} drawn in {draws} calls, {culled} culled"));
        Ok(())
    })
}
