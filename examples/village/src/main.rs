//! A small top-down game. The map is Tiled's, its trees y-sort with the characters, and it is all shown at a
//! whole-number scale.
//!
//! The arrows or WASD walk, Space swings, and a click talks. Escape leaves.

mod art;
mod cast;
mod combat;
mod hud;

use spriggan::{Result, prelude::*};
use spriggan_example_support::run;

use crate::{art::Art, cast::Cast, combat::Combat, hud::Hud};

const SCREEN: [u32; 2] = [480, 270];

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let (art, mut level) = (Art::load(&atlas)?, art::level(&atlas)?);
    let walls = level.layer("walls").and_then(|layer| layer.tile_map()).ok_or("the map has no walls")?.clone();
    let standing = level.layers.iter().position(|layer| layer.name == "standing").ok_or("the map has no trees")?;
    let land = walls.tiles().map(|(cell, _)| walls.grid().bounds_of(cell)).reduce(Rect::union).unwrap_or(level.bounds);

    let objects: Vec<_> = level.objects().cloned().collect();
    let world = &mut level.layers[standing].sprites;
    world.enable_y_sort(YSort::default())?;
    world.set_snaps_to_units(true);
    let mut cast = Cast::spawn(world, &art, &objects, walls, land)?;
    let (mut combat, mut hud) = (Combat::new(&art), Hud::new(&art, &cast)?);

    let (mut renderer, mut hud_renderer) = (SpriteRenderer::new(), SpriteRenderer::hud());
    run(Window::titled("Village").size(SCREEN.map(|side| 2 * side)), move |frame| {
        let (input, tick, world) = (frame.input(), frame.tick(), &mut level.layers[standing].sprites);
        cast.walk(world, input.direction(), tick)?;
        if input.was_pressed(Key::Space) {
            combat.swing(world, &mut cast, &art)?;
        }
        combat.advance(tick)?;

        let camera = PixelCamera::new(SCREEN).centered_on(cast.hero().position - Vec2::Y * 24.0).inside(land);
        renderer.set_screen(camera.screen(frame.size()));
        hud_renderer.set_screen(PixelCamera::new(SCREEN).screen(frame.size()));

        let picker = Picker::through(renderer.screen()).alpha(0.5);
        let hit = input.pointer().map(|pointer| picker.pick(pointer, &*world)).transpose()?.flatten();
        let pointed_at = cast.point_at(world, hit.and_then(|hit| hit.handle))?;
        hud.name(pointed_at, camera)?;
        if input.was_pressed(MouseButton::Left) {
            hud.listen_to(pointed_at)?;
        }
        hud.update(&cast, tick)?;

        level.advance(tick);
        level.show(camera.bounds())?;
        frame.draw(&mut renderer, (&mut level, &mut combat.overlay))?;
        Ok(frame.draw(&mut hud_renderer, &mut hud.layer)?)
    })
}
