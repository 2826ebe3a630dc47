//! A woodland glade, seen from above. Everything that stands in it is in one y-sorted layer, so whatever is lower on
//! the screen is in front. Most things are groups, which sort, move, mirror, brighten and are picked as one.
//!
//! Walk with the arrow keys or WASD. Point at anything to light it up, and drag to move it. Escape leaves.

mod glade;
mod hand;
mod walkers;

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{Fireflies, run, woodland};

use crate::{
    glade::{Glade, WORLD},
    hand::Hand,
    walkers::{Creature, Mascot},
};

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let mut rng = Rng::with_seed(4);

    let mut glade = Glade::new(&atlas, &art, &mut rng)?;
    glade.things.enable_y_sort(YSort::default())?;
    let mut mascot = Mascot::spawn(&mut glade, &art)?;
    let mut creatures = Creature::spawn_all(&mut glade, &art, &mut rng)?;
    let mut fireflies = Fireflies::new(&atlas, &art, 44)?;

    let mut hand = Hand::default();
    let mut renderer = SpriteRenderer::new();
    let window = Window::titled("Y-sort | arrows or WASD to walk, drag anything").size([1120, 630]);
    run(window, move |frame| {
        let camera = View::fitting(WORLD, frame.size())?;
        renderer.set_camera(camera);

        let seconds = frame.tick().seconds();
        mascot.walk(&mut glade.things, frame.input(), seconds)?;
        for creature in creatures.iter_mut().filter(|creature| !hand.holds(creature.group())) {
            creature.wander(&mut glade.things, &mut rng, seconds)?;
        }
        hand.update(&mut glade.things, frame, renderer.screen())?;

        glade.update(camera.visible_bounds(frame.size())?)?;
        fireflies.drift(WORLD, frame.tick().elapsed_seconds());
        Ok(frame.draw(&mut renderer, (glade.layers(), &mut fireflies.layer))?)
    })
}
