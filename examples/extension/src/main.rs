//! Wisps weave among the trees, trailing ribbons, and a gleam runs over each creature in turn. The ribbon and the gleam are not
//! part of Spriggan: they come from this crate's library.
//!
//! Escape leaves.

use std::time::Duration;

use extension::{Ribbon, Shine};
use spriggan::{Result, extend::HasDrawable, prelude::*};
use spriggan_example_support::{Dusk, run, woodland};

const POINTS: usize = 96;
const GLEAM: Shine =
    Shine { color: Color::rgba(255, 250, 220, 240), width: 0.16, duration: Duration::from_millis(900) };
/// The colour of each wisp, and its order. The far trees have 2, and all that stands in front has 4.
const WISPS: [(Color, i32); 3] = [(Color::hex(0x7fe7ff), 1), (Color::hex(0xffd166), 3), (Color::hex(0xff9ad5), 5)];

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let (mut dusk, streak) = (Dusk::new(&atlas, &art), atlas.add_image(streak()?)?);

    let (mut far, mut near) = (Layer::new(&atlas).with_order(2), Layer::new(&atlas).with_order(4));
    for (name, x) in [("pine", 90.0), ("birch", 330.0), ("pine", 640.0), ("birch", 880.0)] {
        far.add(Sprite::new(art.frame(name)?).at([x, 478.0]).tint(Color::hex(0x9d92c8)))?;
    }
    for (name, x, scale) in [("fox", 250.0, 1.3), ("spriggan_0", 480.0, 1.5), ("mushroom", 630.0, 1.6)] {
        near.add(Sprite::new(art.frame(name)?).at([x, 520.0]).scale(scale))?;
    }
    let creatures = near.len();
    near.add(Sprite::new(art.frame("autumn_oak")?).at([790.0, 526.0]).scale(1.25).tint(Color::hex(0xd8c0d8)))?;

    let mut ribbons = Vec::new();
    for (color, order) in WISPS {
        let mut layer = Layer::new(&atlas).with_order(order);
        layer.extend([Sprite::container(); POINTS])?;
        layer.set_drawable(Ribbon::new(streak, 34.0, color))?;
        ribbons.push(layer);
    }

    let (mut renderer, mut next) = (SpriteRenderer::new().with_background(Dusk::BACKGROUND), 1);
    near.edit(next)?.start_effect(GLEAM)?;
    run(Window::titled("Extension").size([1120, 630]), move |frame| {
        renderer.set_camera(dusk.fit(frame.size())?);
        for (layer, wisp) in ribbons.iter_mut().zip(0u8..) {
            let (now, phase) = (frame.tick().elapsed_seconds(), f32::from(wisp) * 2.9);
            for (position, age) in layer.columns_mut().positions.iter_mut().rev().zip(0u8..) {
                // A figure of eight has no sharp turn, where a ribbon would fold over itself.
                let angle = 0.7 * (now - f32::from(age) * 0.03) + phase;
                let sway = Vec2::new(angle.sin(), (2.0 * angle).sin());
                *position = Vec2::new(480.0, 230.0 + 70.0 * f32::from(wisp)) + sway * Vec2::new(420.0, 85.0);
            }
        }

        near.advance(frame.tick());
        if near.next_effect_event().is_some() {
            next = (next + 1) % creatures;
            near.edit(next)?.start_effect(GLEAM)?;
        }
        // The layers' own orders put each ribbon among the trees.
        Ok(frame.draw(&mut renderer, (dusk.layers(), &mut far, &mut near, &mut ribbons))?)
    })
}

/// A comet, whose head is on the right.
fn streak() -> Result<Image> {
    Ok(Image::from_fn([256, 32], |x, y| {
        let (along, across) = (x as f32 / 255.0, (y as f32 - 15.5).abs() / 16.0);
        let half_width = along * ((1.0 - along) * 30.0).min(1.0).sqrt();
        let inside = (1.0 - across / half_width.max(1e-3)).max(0.0);
        Color::WHITE.with_alpha((1.6 * inside).min(1.0) * along.sqrt())
    })?)
}
