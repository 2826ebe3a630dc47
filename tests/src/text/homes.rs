//! The same label in a layer, a batch, a 3D world and a host's pass.

use std::time::Duration;

use super::*;

const SIZE: [u32; 2] = [160, 64];

fn rich(atlas: &Atlas) -> Label {
    let label = Label::markup(&sans(atlas), "A[gold][wave]ge[/][/] [u]é[/]", &[]).unwrap().size(30.0).pivot([0.5, 0.5]);
    label.span("b", TextStyle::new().font(&Font::builtin(atlas).unwrap())).outline(3.0, RED).shadow(
        [2.0, 3.0],
        2.0,
        BLUE,
    )
}

fn in_layer(atlas: &Atlas, label: &Label, change: impl FnOnce(&mut spriggan::SpriteMut<'_, spriggan::Flat>)) -> Image {
    let mut layer = showing_label(atlas, [80.0, 32.0], label.clone());
    change(&mut layer.edit(0).unwrap());
    draw(SIZE, &mut layer)
}

#[test]
fn a_batch_draws_a_label_as_a_layer_does() -> Result {
    let atlas = Atlas::new();
    let (label, mut batch, mut renderer) =
        (rich(&atlas).time(0.3), Batch::new().with_atlas(&atlas), BatchRenderer::new());
    let mut image = |batch: &mut Batch| gpu().render_image(SIZE, |frame| frame.draw(&mut renderer, batch)).unwrap();
    batch.push_label([80.0, 32.0], &label)?;
    assert_image(&image(&mut batch), &in_layer(&atlas, &label, |_| {}), 1, "plain");
    assert_eq!(renderer_draws(&mut batch), 1);

    batch.clear();
    batch.push_label_in(Sprite::container().at([80.0, 32.0]).rotation(0.4).scale(1.3).opacity(0.6).z(1.0), &label)?;
    let turned = in_layer(&atlas, &label, |sprite| _ = sprite.set_rotation(0.4).set_scale(1.3).set_opacity(0.6));
    assert_image(&image(&mut batch), &turned, 3, "turned");

    // The slots that held glyphs are ordinary sprites again.
    batch.clear();
    batch.push(Sprite::new(atlas.add_image(solid([4, 4], GREEN))?).size([999.0; 2]))?;
    assert!(batch.push_label([0.0; 2], &rich(&Atlas::new())).is_err() && batch.len() == 1);
    assert_filled(&image(&mut batch), GREEN, 0, "no ink is left");
    Ok(())
}

fn renderer_draws(batch: &mut Batch) -> u32 {
    gpu().render(&RenderTexture::new(SIZE), |frame| frame.draw(&mut BatchRenderer::new(), batch)).unwrap().draw_calls
}

#[test]
fn a_glow_shows_from_a_label_that_is_out_of_view() -> Result {
    let atlas = Atlas::new();
    let label = Label::new(&sans(&atlas), "I").size(40.0).glow(40.0, RED);
    let (mut layer, mut batch) = (showing_label(&atlas, [-30.0, 0.0], label.clone()), Batch::new().with_atlas(&atlas));
    let expected = draw(SIZE, &mut layer);
    assert!(pixel(&expected, 0, 20).r > 30);
    batch.push_label([-30.0, 0.0], &label)?;
    assert_image(
        &gpu().render_image(SIZE, |frame| frame.draw(&mut BatchRenderer::new(), &mut batch))?,
        &expected,
        1,
        "batch",
    );
    layer.set_culling(Culling::Full);
    assert_image(&draw(SIZE, &mut layer), &expected, 0, "culled");
    Ok(())
}

#[test]
fn billboards_draw_a_label_as_a_layer_does_whatever_is_removed_around_it() -> Result {
    for culling in [Culling::Never, Culling::Always] {
        let (atlas, mut scene) = (Atlas::new(), flat_scene(SIZE));
        let (label, mut names) = (rich(&atlas), Billboards::new(&atlas).with_pixels_per_unit(4.0)?);
        names.set_culling(culling);
        let mut image = |names: &mut Billboards| {
            gpu().render_image(SIZE, |frame| frame.draw(&mut scene, names.in_scene())).unwrap()
        };
        let others: Vec<_> =
            (0..3).map(|_| names.spawn_label([500.0, 0.0, 0.0], Label::new(&label.font, "xy")).unwrap()).collect();
        let name = names.spawn_label([900.0, 9.0, 0.0], label.clone())?;
        names.edit(name)?.set_position([0.0, 0.0, 5.0]).set_scale(4.0);
        for (other, seconds) in others.into_iter().zip([0.25, 0.5, 0.75]) {
            names.advance(Duration::from_millis(250));
            assert_image(&image(&mut names), &in_layer(&atlas, &label.clone().time(seconds), |_| {}), 4, seconds);
            names.remove(other)?;
        }
        names.set_text(name, "Fade")?;
        names.edit(name)?.set_opacity(0.5);
        let faded = in_layer(&atlas, names.label(name)?, |sprite| _ = sprite.set_opacity(0.5));
        assert_image(&image(&mut names), &faded, 4, "faded");
        names.remove(name)?;
        assert!(names.is_empty());
    }
    Ok(())
}

#[test]
fn a_billboard_label_follows_turns_hides_and_is_picked_as_one() -> Result {
    let (atlas, mut scene) = (Atlas::with_sampling(Sampling::NEAREST), flat_scene(SIZE));
    let label = Label::new(&block_font(&atlas), "bc");
    assert!(
        Billboards::new(&atlas)
            .spawn_label([0.0; 3], label.clone())
            .unwrap_err()
            .to_string()
            .contains("pixels_per_unit")
    );
    let (mut names, leader) = (Billboards::new(&atlas).with_pixels_per_unit(1.0)?, Node::at([10.0, 0.0, 0.0]));
    let name = names.spawn_label([0.0; 3], label)?;
    names.follow(name, &leader, [0.0, 8.0, 0.0])?;
    let hit = BillboardPicker::through(&scene.camera().viewpoint(SIZE)?).pick([96.5, 26.5], &names)?;
    assert_eq!(hit.and_then(|hit| hit.handle), Some(name));

    let mut image =
        |names: &mut Billboards| gpu().render_image(SIZE, |frame| frame.draw(&mut scene, names.in_scene())).unwrap();
    assert_image(&image(&mut names), &blocks(SIZE, &[(90, 24, GREEN), (95, 25, BLUE)]), 0, "following");
    names.set_style(name, Orientation::Fixed(Quat::from_rotation_z(std::f32::consts::PI)))?;
    assert_image(&image(&mut names), &blocks(SIZE, &[(87, 20, GREEN), (82, 19, BLUE)]), 0, "upside down");
    leader.set_visible(false);
    assert_filled(&image(&mut names), BLACK, 0, "hidden");
    Ok(())
}

#[test]
fn a_label_is_the_same_in_a_hosts_pass_and_after_device_loss() {
    let atlas = Atlas::new();
    assert_survives_in_a_hosts_pass(SIZE, &mut showing_label(&atlas, [80.0, 32.0], rich(&atlas)));
}

#[test]
fn effects_and_other_sprites_share_a_layer_with_sharp_text() -> Result {
    let atlas = Atlas::new();
    let label = Label::new(&sans(&atlas), "Og").size(40.0);
    let (mut layer, mut floor) = (Layer::new(&atlas), shapes([Sprite::rect([0.0; 2], [999.0; 2], BLUE)]));
    let expected = draw(SIZE, (&mut floor, &mut showing_label(&atlas, [4.0; 2], label.clone().color(RED))));
    layer.add(Sprite::rect([0.0; 2], [999.0; 2], BLUE))?;
    let handle = layer.spawn_label([4.0; 2], label)?;
    layer.edit(handle)?.flash(Flash::new(RED))?;
    layer.set_culling(Culling::Full);
    assert_image(&draw(SIZE, &mut layer), &expected, 1, "a flash, and a glyph hides nothing");
    Ok(())
}

#[test]
fn text_keeps_its_shape_in_every_blend() -> Result {
    let atlas = Atlas::new();
    for font in [sans(&atlas), Font::builtin(&atlas)?] {
        let mut layer = showing_label(&atlas, [4.0; 2], Label::new(&font, "O g").size(30.0));
        let expected = draw(SIZE, &mut layer);
        for blend in [Blend::OneOne, Blend::Premultiplied, Blend::Additive] {
            layer.set_blend(blend);
            assert_image(&draw(SIZE, &mut layer), &expected, 1, format!("{blend:?}"));
        }
        layer.set_blend(Blend::Premultiplied);
        assert_image(&draw_over(WHITE, GAMMA, SIZE, &mut layer), &solid(SIZE, WHITE), 1, "white on white");
    }
    Ok(())
}

#[test]
fn the_outline_effect_leaves_the_letters_alone() -> Result {
    let atlas = Atlas::new();
    let mut layer = showing_label(&atlas, [8.0; 2], Label::new(&sans(&atlas), "O").size(20.0).color(GREEN));
    layer.edit(0)?.set_scale(2.5);
    let plain = draw(SIZE, &mut layer);
    layer.edit(0)?.outline(Outline::new(RED))?;
    let outlined = draw(SIZE, &mut layer);
    assert!(outlined.pixels().iter().any(|color| color.r > 200 && color.g == 0));
    assert_pixels(&outlined, 0, "inside", |x, y| Some(GREEN).filter(|&green| pixel(&plain, x, y) == green));
    Ok(())
}
