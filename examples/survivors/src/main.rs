//! Hold off the horde. Every creature, tree and bush is in one y-sorted layer and one draw call: the enemies play clips,
//! flash when they are hit and dissolve when they die, and the player is a group.
//!
//! The arrows or WASD walk, and the wisps do the rest. Escape leaves.

mod horde;
mod player;

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{run, scatter, woodland};

use crate::{
    horde::{Enemy, Horde},
    player::Player,
};

/// How much of the world is in view, from top to bottom.
const VIEW_HEIGHT: f32 = 900.0;
const FIELD: Rect = Rect { min: Vec2::splat(-3000.0), max: Vec2::splat(3000.0) };

/// Whatever is not an enemy carries `None`.
type Units = Layer<Option<Enemy>>;

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.wrap(Wrap::Repeat));
    let art = woodland(&atlas)?;
    let mut rng = Rng::with_seed(7);

    let mut ground = Layer::new(&atlas);
    ground
        .add(Sprite::new(art.frame("turf")?).size(FIELD.size() * 2.0).tiling([80.0; 2]).tint(Color::hex(0x5a7a9a)))?;

    let mut units = Units::with_data(&atlas);
    units.enable_y_sort(YSort::default())?;
    for (name, count) in [("pine", 110), ("oak", 50), ("bush", 200), ("rock", 140), ("grass", 900), ("mushroom", 160)] {
        let scenery = Sprite::new(art.frame(name)?).tint(Color::hex(0x8fa0c8));
        units.extend((0..count).map(|_| scenery.at(scatter(&mut rng, FIELD))))?;
    }
    let mut player = Player::spawn(&mut units, &art)?;
    let mut horde = Horde::new(&atlas, &art, rng)?;

    let mut renderer = SpriteRenderer::new();
    run(Window::titled("Survivors").size([1120, 630]), move |frame| {
        let tick = frame.tick();
        let position = player.update(&mut units, frame.input().direction(), tick)?;
        horde.spawn(&mut units, position, tick)?;
        horde.chase(&mut units, position, tick);
        if horde.fight(&mut units, position, &player.wisps(position, tick))? {
            player.hurt(&mut units)?;
        }

        units.advance(tick);
        if horde.count_the_dead(&mut units) {
            frame.set_title(&format!("Survivors | {} banished", horde.banished));
        }

        let camera = View::zoomed(frame.size().y / VIEW_HEIGHT).centered_on(position, frame.size());
        renderer.set_camera(camera.unwrap_or_default());
        Ok(frame.draw(&mut renderer, (&mut ground, &mut units, &mut player.light))?)
    })
}
