//! A gallery of effects. The cards, the captions and the creatures are one layer and one draw call.
//!
//! Hold Space for hit-stop: the game's clock stops, so dissolves freeze, while flashes, squashes and shakes run on. E
//! turns all effects off and on. Escape leaves.

mod exhibits;
mod toadstool;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{caption, run, woodland};

use crate::exhibits::{EXHIBITS, Props};

const WORLD: Vec2 = Vec2::new(1120.0, 630.0);
const COLUMNS: usize = 5;
const CELL: Vec2 = Vec2::new(216.0, 200.0);
/// The real seconds between showings.
const PERIOD: f32 = 1.8;

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let (toadstool, palette) = toadstool::add_to(&atlas)?;
    let props = Props { palette, mask: atlas.add_image(exhibits::spiral()?)? };

    let mut layer = Layer::new(&atlas);
    let mut shown = Vec::new();
    for (number, exhibit) in EXHIBITS.iter().enumerate() {
        let cell = Vec2::new((number % COLUMNS) as f32, (number / COLUMNS) as f32);
        let middle = WORLD / 2.0 + (cell - Vec2::new(2.0, 1.0)) * CELL;
        let feet = middle + Vec2::new(0.0, 44.0);
        layer.add(Sprite::rect(middle - CELL / 2.0 + 6.0, CELL - 12.0, Color::hex(0x23404a)))?;
        layer.add(Sprite::new(art.frame("glow")?).at(middle).scale(1.45).tint(Color::hex(0x5c9c8a)))?;
        layer.add(Sprite::new(art.frame("shadow")?).at(feet))?;
        layer.add(Sprite::new(caption(&atlas, exhibit.name)?).at(feet + Vec2::new(0.0, 30.0)).scale(0.85))?;
        let subject = match exhibit.frame {
            Some(name) => Sprite::new(art.frame(name)?).scale(1.1),
            None => Sprite::new(toadstool).scale(7.0).pivot([0.5, 1.0]),
        };
        shown.push(layer.spawn(subject.at(feet))?);
    }

    let (mut renderer, mut next_round) = (SpriteRenderer::new().with_background(Color::hex(0x142830)), 0);
    run(Window::titled("Effects | hold Space for hit-stop, E for none").size(WORLD.as_uvec2()), move |frame| {
        renderer.set_camera(View::fitting(Rect::new(Vec2::ZERO, WORLD), frame.size()).unwrap_or_default());
        frame.set_time_scale(if frame.input().is_down(Key::Space) { 0.0 } else { 1.0 });
        if frame.input().was_pressed(Key::KeyE) {
            let were_active = layer.effects_are_active();
            layer.set_effects_active(!were_active);
        }
        layer.advance(frame.tick());
        if frame.tick().real_elapsed.as_secs_f32() >= next_round as f32 * PERIOD {
            for (exhibit, &handle) in EXHIBITS.iter().zip(&shown) {
                let mut sprite = layer.edit(handle)?;
                if sprite.effect::<Dissolve>().is_none() {
                    (exhibit.start)(&mut sprite, &props, next_round)?;
                }
            }
            next_round += 1;
        }
        Ok(frame.draw(&mut renderer, &mut layer)?)
    })
}
