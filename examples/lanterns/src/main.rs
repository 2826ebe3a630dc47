//! Lanterns drift among pillars, and each stone of the floor catches their light. The pointer carries one more.
//!
//! S makes the shadows hard or soft, and B turns the light into bands on a grid of pixels. Escape leaves.

mod art;

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{run, scatter};

use crate::art::Art;

const ROOM: Rect = Rect { min: Vec2::new(-640.0, -360.0), max: Vec2::new(640.0, 360.0) };
const SOFT: Shadows = Shadows::Soft(12.0);
const SPARKS: usize = 300;
/// Each lantern's colour, and the middle and the size of its round.
const LANTERNS: [(u32, Vec2, Vec2); 3] = [
    (0xffa850, Vec2::new(-330.0, 0.0), Vec2::new(70.0, 60.0)),
    (0x50e0c0, Vec2::new(400.0, -140.0), Vec2::new(90.0, 35.0)),
    (0xff6088, Vec2::new(330.0, 210.0), Vec2::new(120.0, 30.0)),
];

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
    let art = Art::paint(&atlas)?;
    let mut lights = Lights::with_atlas(&atlas);
    lights.add(Light2d::ambient(Color::hex(0x202438)))?;
    lights.add(Light2d::point([40.0, 10.0], 170.0).picture(art.window).falloff(0.0).height(400.0).intensity(0.45))?;
    let mut crypt = build_crypt(&atlas, &art, &mut lights)?;

    // Each flame is a sprite, and its light follows it.
    let mut flames = Layer::new(&atlas).with_blend(Blend::Additive);
    flames.set_lighting(Lighting::UNLIT);
    let mut kindle = |light: Light2d, size: f32| -> Result<_> {
        let flame = flames.spawn(Sprite::new(art.spark).size([size; 2]).tint(light.color))?;
        flames.edit(flame)?.set_brightness(3.0)?;
        Ok((flame, lights.add(light.follows(flame))?))
    };
    let lantern =
        |color| Light2d::point(Vec2::ZERO, 520.0).color(Color::hex(color)).intensity(2.6).height(70.0).shadows(SOFT);
    let lanterns = LANTERNS.iter().map(|(color, ..)| kindle(lantern(*color), 26.0)).collect::<Result<Vec<_>>>()?;
    let carried = kindle(lantern(0xfff0d0).range(380.0), 20.0)?;
    let (mut rng, spark) =
        (Rng::with_seed(4), Light2d::point(Vec2::ZERO, 26.0).color(Color::hex(0xc0e080)).intensity(0.25));
    let sparks = (0..SPARKS)
        .map(|_| Ok((kindle(spark, 3.0)?.0, scatter(&mut rng, ROOM), rng.f32() * TAU)))
        .collect::<Result<Vec<_>>>()?;

    let (mut renderer, mut glow) = (SpriteRenderer::new(), Group::new().with_filter(Bloom::default()));
    run(Window::titled("Lanterns | S for hard shadows, B for bands").size([1280, 720]), move |frame| {
        let (input, now) = (frame.input(), frame.tick().elapsed_seconds());
        renderer.set_camera(View::fitting(ROOM, frame.size())?);
        for (&(flame, _), (_, middle, round)) in lanterns.iter().zip(LANTERNS) {
            flames.edit(flame)?.set_position(middle + round * Vec2::from_angle(0.5 * now + middle.x));
        }
        for &(flame, home, phase) in &sparks {
            flames
                .edit(flame)?
                .set_position(home + 24.0 * Vec2::new((0.4 * now + phase).sin(), (0.7 * now + 2.0 * phase).cos()));
        }
        let pointer = input.pointer().map(|pointer| renderer.screen().to_world(pointer)).transpose()?;
        flames.edit(carried.0)?.set_visible(pointer.is_some()).set_position(pointer.unwrap_or_default());

        if input.was_pressed(Key::KeyS) {
            for &(_, light) in lanterns.iter().chain([&carried]) {
                lights.edit(light, |light| light.shadows = if light.shadows == SOFT { Shadows::Hard } else { SOFT })?;
            }
        }
        if input.was_pressed(Key::KeyB) {
            let is_smooth = lights.bands().is_none();
            lights.set_bands(is_smooth.then_some(6))?;
            lights.set_pixel_grid(is_smooth.then_some(4.0))?;
        }
        Ok(frame.draw(&mut renderer, glow.of(lights.on((&mut crypt, &mut flames))))?)
    })
}

/// The floor, a ring of pillars, and some fallen blocks.
fn build_crypt(atlas: &Atlas, art: &Art, lights: &mut Lights) -> Result<Layer> {
    let mut crypt = Layer::new(atlas);
    crypt.add(Sprite::new(art.cobbles).size(ROOM.size()).tiling(ROOM.size() / 320.0))?;
    for number in 0..9u8 {
        let center = LANTERNS[0].1 + 170.0 * Vec2::from_angle(f32::from(number) * TAU / 9.0 + 0.3);
        crypt.add(Sprite::new(art.pillar).at(center).size([46.0; 2]))?;
        lights.add_occluder(Occluder::circle(center, 22.5))?;
    }
    for (position, rotation) in [
        ([250.0, -230.0], 0.3),
        ([330.0, -30.0], 0.9),
        ([520.0, -20.0], 0.1),
        ([170.0, 280.0], 0.5),
        ([500.0, 130.0], 0.7),
    ] {
        let block = crypt.spawn(Sprite::new(art.block).at(position).size([56.0; 2]).rotation(rotation))?;
        lights.add_occluder(Occluder::sprite(block))?;
    }
    Ok(crypt)
}
