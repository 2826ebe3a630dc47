//! A wood of hecs entities, seen by three cameras. One follows the player, one draws a map into a texture, and one shows
//! that texture on the HUD. Shadows, the staff and the lights are children of what they belong to.
//!
//! The arrow keys or WASD walk. Escape leaves.

mod walking;
mod woods;

use fastrand::Rng;
use spriggan::{
    Result,
    ecs::{hecs::World, *},
    prelude::*,
};
use spriggan_example_support::{run, woodland};

use crate::{
    walking::Walker,
    woods::{GROUND, LIGHT, WOODS, Woods},
};

const HUD: i32 = 10;
const MAP_SIZE: [u32; 2] = [240, 176];

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
    let (art, mut world, mut renderer) = (woodland(&atlas)?, World::new(), WorldRenderer::new());
    renderer.textures_mut().add_atlas(&atlas);

    let mut woods = Woods { world: &mut world, art: &art, rng: Rng::with_seed(4) };
    woods.plant()?;
    woods.add_creatures()?;
    let (player, mut rng) = (woods.add_player()?, woods.rng);

    let outdoors = Camera2d::default().layers(GROUND..=LIGHT);
    CameraBundle::new(outdoors).with(Parent(player)).with(Position::new(0.0, -50.0)).spawn(&mut world);

    let (map_size, map_zoom) = (Vec2::from(MAP_SIZE.map(|side| side as f32)), MAP_SIZE[0] as f32 / WOODS.size().x);
    CameraBundle::new(Camera2d::zoomed(map_zoom).texture("map", MAP_SIZE).layers(GROUND..=LIGHT + 1)).spawn(&mut world);
    let pin = SpriteBundle::new(art.frame("star")?).with(Parent(player)).with(Size(Vec2::splat(22.0 / map_zoom)));
    pin.with(RenderOrder::layer(LIGHT + 1)).spawn(&mut world);

    let hud = CameraBundle::new(Camera2d::default().layers(HUD..=HUD).order(1)).spawn(&mut world);
    let border = SpriteBundle::new(FrameId::SOLID).with(Position(map_size / 2.0 + 20.0)).with(Size(map_size + 6.0));
    let border = border.with(Tint(Color::hex(0xfff3d6))).with(RenderOrder::layer(HUD)).spawn(&mut world);
    SpriteBundle::new(Texture::new("map")).with(Parent(border)).spawn(&mut world);

    run(Window::titled("Entities").size([1280, 720]), move |frame| {
        world.get::<&mut Walker>(player)?.heading = frame.input().direction();
        world.get::<&mut Position>(hud)?.0 = frame.size() / 2.0;
        walking::wander(&mut world, &mut rng);
        walking::walk(&mut world, frame.tick().seconds());
        renderer.advance(&mut world, frame.tick());
        frame.draw(&mut renderer, &mut world)?;

        let WorldStats { sprites, views, .. } = renderer.stats();
        frame.set_title(&format!(
            "Entities | {sprites} sprites, {} culled, {} draw calls",
            views.culled, views.draw_calls
        ));
        renderer.faults().iter().for_each(|fault| eprintln!("{fault}"));
        Ok(())
    })
}
