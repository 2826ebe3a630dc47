use super::*;

fn wipe() -> Dissolve {
    Dissolve::new(Pattern::LeftToRight).duration(SECOND).easing(Easing::Linear)
}

#[test]
fn effects_combine_in_order_and_an_outline_dissolves_too() -> Result {
    let mut layer = shapes([Sprite::rect([2.0, 2.0], [8.0, 4.0], grey(128))]);
    let palette = Palette::new(paint([1, 2], |_, y| [WHITE, YELLOW][y as usize]))?;
    let mut sprite = layer.edit(0)?;
    sprite.outline(Outline::new(GREEN).width(0.25))?.silhouette(Silhouette::new(BLUE).strength(0.5))?;
    sprite.dissolve(wipe())?.swap_palette(palette.row(1))?;
    layer.advance(SECOND / 2);
    layer.edit(0)?.flash(Flash::new(RED).intensity(0.25))?;

    let [body, outline] = [Color::rgb(128, 128, 0).lerp(BLUE, 0.5), GREEN].map(|color| color.lerp(RED, 0.25));
    assert_image(&draw([14, 8], &mut layer), &boxes([14, 8], &[(6..12, 1..7, outline), (6..10, 2..6, body)]), 1, "all");
    Ok(())
}

#[test]
fn an_edit_outlasts_an_effect_and_deactivating_gives_the_plain_look() -> Result {
    let (mut layer, mut canvas) = (subject(Turn::Clockwise), Canvas::new(gpu(), TARGET));
    let before = layer.get(0)?.to_sprite();
    layer.edit(0)?.flash(Flash::WHITE)?.squash(Squash::default())?.shake(Shake::default())?.dissolve(wipe())?;
    layer.advance(SECOND / 20);
    assert_eq!(layer.get(0)?.to_sprite(), before);
    layer.edit(0)?.set_tint(YELLOW).outline(Outline::new(RED))?;
    let plain = canvas.draw(&mut layer_of(layer.atlas(), [before.tint(YELLOW)]));
    layer.advance(SECOND);
    let outlined = canvas.draw(&mut layer);
    assert_ne!(outlined, plain);

    layer.set_effects_active(false);
    assert_image(&canvas.draw(&mut layer), &plain, 0, "inactive");
    layer.set_effects_active(true);
    assert_image(&canvas.draw(&mut layer), &outlined, 0, "active again");
    layer.edit(0)?.stop_effect::<Outline>();
    assert_image(&canvas.draw(&mut layer), &plain, 0, "stopped");
    Ok(())
}

#[test]
fn a_y_sorted_layer_stays_one_draw_and_uploads_only_progress() -> Result {
    let mut layer = shapes([Sprite::rect([0.0, 2.0], [4.0, 4.0], RED), Sprite::rect([0.0, 0.0], [8.0, 4.0], GREEN)]);
    layer.enable_y_sort(YSort::default())?;
    layer.edit(1)?.silhouette(Silhouette::new(BLUE))?;
    layer.edit(0)?.dissolve(wipe())?;
    let mut canvas = Canvas::new(&private_gpu(), [8, 8]);
    canvas.frame(&mut layer);
    layer.advance(SECOND / 2);
    let stats = canvas.frame(&mut layer);
    assert_eq!((stats.draw_calls, stats.instance_upload_bytes), (1, as_uploaded(4)));
    assert_image(&canvas.image(), &boxes([8, 8], &[(0..8, 0..4, BLUE), (2..4, 2..6, RED)]), 0, "sorted");
    Ok(())
}

#[test]
fn a_groups_effect_reaches_the_members_that_lack_their_own() -> Result {
    let mut layer = shapes([dot(3, RED)]);
    let group = layer.spawn_group([0.0; 2], [dot(0, RED)])?;
    let inner = layer.spawn_group([0.0; 2], [dot(1, RED)])?;
    layer.set_parent(inner, group)?;
    let own = layer.spawn_child(group, dot(2, RED))?;
    layer.edit(group)?.flash(Flash::new(GREEN))?;
    layer.edit(own)?.flash(Flash::new(BLUE))?;
    assert_image(&draw([4, 1], &mut layer), &row(&[GREEN, GREEN, BLUE, RED]), 0, "flashed");

    layer.edit(group)?.dissolve(Dissolve::new(Pattern::RightToLeft).duration(SECOND).then(Completion::Remove))?;
    layer.advance(SECOND.mul_f32(0.75));
    assert_image(&draw([4, 1], &mut layer), &row(&[BLACK, BLACK, BLACK, RED]), 0, "dissolved");
    layer.advance(SECOND);
    assert_eq!(layer.len(), 1);
    Ok(())
}

#[test]
fn billboards_look_as_sprites_do_and_are_picked_as_they_look() -> Result {
    fn affect(mut sprite: impl Affect) -> Result {
        sprite.flash(Flash::new(RED).duration(SECOND))?.dissolve(wipe())?.outline(Outline::new(GREEN))?;
        sprite.squash(Squash::new(0.5).rebound(0.0).duration(SECOND))?.shake(Shake::new(3.0).duration(SECOND))?;
        Ok(())
    }
    let mut layer = subject(Turn::Clockwise);
    affect(layer.edit(0)?)?;
    layer.advance(SECOND.mul_f32(0.35));
    let flat = draw(TARGET, &mut layer);

    let camera = Camera::orthographic(TARGET[1] as f32, 0.0, 20.0).at([0.0, 0.0, 10.0]);
    for mut system in [Billboards::new(layer.atlas()), Billboards::new(layer.atlas()).with_cutoff(0.5)?] {
        system.add(Sprite::new(layer.get(0)?.frame()).size([SIDE as f32; 2]))?;
        affect(system.edit(0)?)?;
        system.advance(SECOND.mul_f32(0.35));
        let image = gpu().render_image(TARGET, |frame| frame.draw(&mut Scene::new(camera), system.in_scene()))?;
        assert_image(&image, &flat, 1, "billboard");

        let (mut picker, viewpoint) = (ScenePicker::new().alpha(0.5), camera.viewpoint(TARGET)?);
        for x in (0..TARGET[0]).step_by(3) {
            let hit = picker.pick(gpu(), &viewpoint, [x as f32 + 0.5, 15.5], system.in_scene())?;
            assert_eq!(hit.is_some(), pixel(&image, x, 15) != BLACK, "at {x}");
        }
    }
    Ok(())
}

#[test]
fn an_outline_is_as_hard_as_the_swapped_sprite_inside_it() -> Result {
    let mut layer = showing(&row(&[CLEAR, RED, CLEAR]));
    layer.set_sampling(Sampling::LINEAR);
    let palette = Palette::new(paint([1, 2], |_, y| [RED, GREEN][y as usize]))?;
    layer.edit(0)?.set_position([0.0, 4.0]).set_scale(4.0).swap_palette(palette.row(1))?.outline(Outline::new(BLUE))?;
    assert_image(
        &draw([12, 12], &mut layer),
        &boxes([12, 12], &[(0..12, 0..12, BLUE), (4..8, 4..8, GREEN)]),
        0,
        "hard",
    );
    Ok(())
}
