//! Lit batches and worlds.

use spriggan::ecs::{
    Camera2d, Drawn, Pivot, Position, RenderOrder, Size, SortByY, Tiling, Tint, WorldRenderer, hecs::World,
};

use super::*;

fn pillar_and_lamp() -> Lights {
    let lamp = Light2d::point([32.0, 46.0], 90.0).shadows(Shadows::Soft(2.0));
    lights_of([lamp, Light2d::ambient(BLUE).mask(2)], [Occluder::rect(Rect::new([24.0, 20.0], [16.0, 8.0]))])
}

#[test]
fn a_batch_is_lit_as_a_layer_is() -> Result {
    let ((atlas, frame), lights) = (mapped(Companion::Normal, Color::rgb(180, 60, 220)), pillar_and_lamp());
    let block = |x: f32| Sprite::new(frame).at([x, 34.0]).size([8.0, 30.0]).pivot([0.5, 1.0]);
    let sprites = [
        (Sprite::new(frame).size([200.0; 2]).rotation(0.4), None),
        (block(8.0), Some(Lighting::UNLIT)),
        (block(32.0).flip(Flip::X), Some(Lighting::LIT.upright(true))),
        (block(56.0), Some(Lighting::LIT.mask(2))),
    ];
    let (mut layer, mut batch) = (Layer::new(&atlas), Batch::new().with_atlas(&atlas));
    for (sprite, lighting) in sprites {
        let index = layer.add(sprite)?;
        layer.set_sprite_lighting(index, lighting)?;
        batch.push(sprite.lighting(lighting))?;
    }
    layer.set_normal_format(NormalFormat::DIRECTX);
    batch.set_normal_format(NormalFormat::DIRECTX);
    let mut renderer = BatchRenderer::new();
    assert_image(
        &gpu().render_image(SIZE, |frame| frame.draw(&mut renderer, lights.on(&mut batch)))?,
        &lit(&lights, &mut layer),
        0,
        "lit",
    );
    assert_filled(&gpu().render_image(SIZE, |frame| frame.draw(&mut renderer, &mut batch))?, WHITE, 0, "the next draw");
    Ok(())
}

#[test]
fn a_world_is_lit_through_each_camera_and_what_sorts_by_y_stands() -> Result {
    let (lights, mut world) = (pillar_and_lamp(), World::new());
    let figure = |x: f32| {
        (Drawn, Position([x, 34.0].into()), Size([8.0, 30.0].into()), Pivot([0.5, 1.0].into()), Tint(RED), SortByY)
    };
    world.spawn((Drawn, Size(Vec2::splat(999.0)), RenderOrder::layer(-1)));
    world.spawn(figure(28.0));
    // Tiling takes an entity by the other way of extracting.
    let tiled = world.spawn(figure(36.0));
    world.insert_one(tiled, Tiling::default())?;
    let unlit = world.spawn(figure(8.0));
    world.insert_one(unlit, Lighting::UNLIT)?;
    for (x, order) in [(0, 0), (32, 1)] {
        world.spawn((
            Camera2d::default().viewport(PixelRect::new([x, 0], [32, 48])).order(order),
            Position([x as f32 + 16.0, 24.0].into()),
        ));
    }

    let mut figures = shapes(
        [28.0, 36.0, 8.0].map(|x| Sprite::rect([x - 4.0, 4.0], [8.0, 30.0], RED).at([x, 34.0]).pivot([0.5, 1.0])),
    );
    figures.enable_y_sort(YSort::default())?;
    figures.set_sprite_lighting(2, Lighting::UNLIT)?;
    let mut renderer = WorldRenderer::new();
    let image = gpu().render_image(SIZE, |frame| frame.draw(&mut renderer, lights.on(&mut world)))?;
    assert_image(&image, &lit(&lights, (floor(), &mut figures)), 1, "lit");
    assert_image(
        &gpu().render_image(SIZE, |frame| frame.draw(&mut renderer, &mut world))?,
        &draw(SIZE, (floor(), &mut figures)),
        0,
        "the next draw",
    );
    Ok(())
}

#[test]
fn only_the_worlds_that_are_given_to_the_lights_are_lit() -> Result {
    let ([lights, others], mut renderer) = ([(); 2].map(|()| Lights::new()), WorldRenderer::new());
    let [mut first, mut second, mut third] = [0.0, 1.0, 2.0].map(|x| {
        let mut world = World::new();
        world.spawn((Drawn, Position([x, 0.0].into()), Size(Vec2::ONE), Pivot(Vec2::ZERO), Tint(RED)));
        world
    });
    first.spawn((Camera2d::default(), Position([1.5, 0.5].into())));
    let image = gpu()
        .render_image([3, 1], |frame| frame.draw(&mut renderer, (&mut first, lights.on(&mut second), &mut third)))?;
    let in_the_dark = pixel(&lit(&lights, shapes([dot(0, RED)])), 0, 0);
    assert_ne!(in_the_dark, RED);
    assert_image(&image, &row(&[RED, in_the_dark, RED]), 0, "the second alone");

    let both =
        gpu().render_image([3, 1], |frame| frame.draw(&mut renderer, (lights.on(&mut first), others.on(&mut second))));
    assert!(both.unwrap_err().to_string().contains("another's in the same draw"));
    Ok(())
}
