//! A bonfire at dusk. Each kind of particle is a layer whose columns one loop rewrites. The smoke multiplies and the
//! fire adds; their layers have the same order, so they are drawn as they are given.
//!
//! The pointer is the wind. Escape leaves.

mod plume;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, run, woodland};

use crate::plume::{FLAMES, Plume, SMOKE, SPARKS};

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let mut dusk = Dusk::new(&atlas, &art);

    let mut camp = Layer::new(&atlas);
    for (name, x, y) in [("stump", -22.0, 14.0), ("stump", 24.0, 16.0), ("rock", -70.0, 26.0), ("rock", 72.0, 28.0)] {
        camp.add(Sprite::new(art.frame(name)?).at([x, y]).tint(Color::hex(0x8a6660)))?;
    }
    camp.add(Sprite::new(art.frame("spriggan_0")?).at([-190.0, 26.0]).tint(Color::hex(0xe8b8a0)))?;
    camp.add(Sprite::new(art.frame("fox")?).at([190.0, 28.0]).flip_x(true).tint(Color::hex(0xe8b8a0)))?;

    let glow = art.frame("glow")?;
    let mut plumes =
        [Plume::new(&atlas, glow, SMOKE)?, Plume::new(&atlas, glow, FLAMES)?, Plume::new(&atlas, glow, SPARKS)?];

    let (mut backdrop, mut renderer) = (SpriteRenderer::new().with_background(Dusk::BACKGROUND), SpriteRenderer::new());
    run(Window::titled("Particles | the pointer is the wind").size([960, 540]), move |frame| {
        let camera = dusk.fit(frame.size())?;
        backdrop.set_camera(camera);
        renderer.set_camera(camera.pinned(Vec2::ZERO, frame.size() * Vec2::new(0.5, 0.9)).unwrap_or_default());

        let wind = frame.input().pointer().map_or(0.25, |pointer| 2.0 * pointer.x / frame.size().x - 1.0);
        plumes.iter_mut().for_each(|plume| plume.update(frame.tick(), wind));

        frame.draw(&mut backdrop, dusk.layers())?;
        Ok(frame.draw(&mut renderer, (&mut camp, plumes.each_mut().map(|plume| &mut plume.layer)))?)
    })
}
