use fastrand::Rng;
use spriggan::SpriteError;

use super::*;

fn marker(position: impl Into<Vec2>, size: [f32; 2], color: Color) -> Sprite {
    Sprite::new(FrameId::SOLID).at(position).size(size).tint(color)
}

fn centered(zoom: f32) -> View {
    View::zoomed(zoom).centered_on([100.0, 50.0], [64.0, 48.0]).unwrap()
}

#[track_caller]
fn assert_shows(view: View, layer: &mut Layer, expected: &Image, what: impl std::fmt::Display) {
    let image = draw_through(view, &mut *layer);
    assert_image(&image, expected, 0, &what);
    assert_picked_as_drawn(&image, |at| Picker::through(view).pick(at, &*layer).unwrap().is_some(), what);
}

#[test]
fn each_rule_gives_its_size_at_any_zoom() -> Result {
    let (world, fixed) = (ScreenSize::WORLD, ScreenSize::FIXED);
    // Half of the width of a sprite of 8x4, at each zoom.
    for (rule, scale, halves) in [
        (fixed, 1.0, [4, 4, 4]),
        (fixed, 2.0, [8, 8, 8]),
        (world.at_least(12.0), 1.0, [6, 8, 20]),
        (world.at_least(4.0).at_most(24.0), 1.0, [2, 8, 12]),
        (world.at_least(2.0).at_most(6.0), 2.0, [2, 6, 6]),
        (world.at_least(1.0).at_most(6.0).measuring(2.0), 1.0, [2, 8, 12]),
    ] {
        for is_own in [false, true] {
            let mut layer = shapes([marker([100.0, 50.0], [8.0, 4.0], RED)]);
            layer.set_screen_scale(scale)?;
            let rule = rule.offset([3.0, -2.0]);
            if is_own {
                layer.set_sprite_screen_size(0, rule)?;
            } else {
                layer.set_screen_size(rule)?;
            }
            for (zoom, half) in [1.0 / 1024.0, 2.0, 5.0].into_iter().zip(halves) {
                let (x, y) = (32 + 3 * scale as u32, 24 - 2 * scale as u32);
                let expected = boxes(SIZE, &[(x - half..x + half, y - half / 2..y + half / 2, RED)]);
                assert_shows(centered(zoom), &mut layer, &expected, format!("{rule:?} at {zoom}"));
            }
        }
    }
    Ok(())
}

#[test]
fn an_offset_keeps_to_the_screen_when_the_camera_turns() -> Result {
    let mut layer = shapes([marker([100.0, 50.0], [8.0, 4.0], RED)]);
    layer.set_screen_size(ScreenSize::FIXED.offset([10.0, 0.0]))?;
    let turned = View::zoomed(30.0).rotation(std::f32::consts::FRAC_PI_2).centered_on([100.0, 50.0], [64.0, 48.0])?;
    assert_shows(turned, &mut layer, &boxes(SIZE, &[(40..44, 20..28, RED)]), "a quarter turn");
    assert_eq!(layer.bounds(), Some(Rect::new([100.0, 50.0], Vec2::ZERO)));

    layer.set_screen_size(ScreenSize::WORLD)?;
    assert_shows(centered(2.0), &mut layer, &boxes(SIZE, &[(24..40, 20..28, RED)]), "with the rule taken away");
    Ok(())
}

/// A label, a circle, a hairline, a rope and a sprite, in one container.
fn badge(position: [f32; 2]) -> Result<(Layer, Handle)> {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut layer = Layer::new(&atlas);
    let whole = layer.spawn_group(position, [marker([-10.0, 8.0], [6.0, 4.0], GREEN)])?;
    let parts = [
        layer.spawn_label([-8.0, -16.0], Label::new(&Font::builtin(&atlas)?, "Hi"))?,
        layer.spawn_shape([10.0, 6.0], &Shape::circle(5.0).fill(RED).stroke(2.0, BLUE))?,
        layer.spawn_shape([-20.0, -4.0], &Shape::line([0.0, 0.5], [12.0, 0.5]).hairline(YELLOW))?,
        layer.spawn_mesh(
            [0.0, 16.0],
            Mesh2d::new().push_rope(&Rope::new(FrameId::SOLID, 4.0), &[[0.0, 0.0], [12.0, 0.0]]),
        )?,
    ];
    parts.into_iter().try_for_each(|part| layer.set_parent(part, whole))?;
    Ok((layer, whole))
}

#[test]
fn a_container_of_anything_is_sized_as_a_whole() -> Result {
    let (plain, _) = &mut badge([32.0, 24.0])?;
    let expected = draw(SIZE, &mut *plain);
    let (mut layer, whole) = badge([100.0, 50.0])?;
    layer.set_screen_size(ScreenSize::FIXED)?;
    for zoom in [1.0 / 256.0, 64.0] {
        assert_image(&draw_through(centered(zoom), &mut layer), &expected, 2, zoom);
        for at in (0..64 * 48).map(|index| Vec2::new((index % 64) as f32, (index / 64) as f32) + 0.47) {
            let hit = |view, layer: &Layer| Picker::through(view).pick(at, layer).map(|hit| hit.map(|hit| hit.index));
            assert_eq!(hit(centered(zoom), &layer)?, hit(View::IDENTITY, plain)?, "{at} at {zoom}");
        }
    }

    // A group is cropped to what it covers, and its mask is in its container's units.
    let round = || Group::new().with_mask(Mask::circle([0.0, 0.0], 14.0));
    layer.set_group(whole, round())?;
    plain.set_group(0, round())?;
    let masked = draw(SIZE, plain);
    assert_ne!(masked, expected);
    assert_image(&draw_through(centered(1.0 / 256.0), &mut layer), &masked, 2, "as a group");
    assert_survives_in_a_hosts_pass([128, 96], &mut layer);
    Ok(())
}

#[test]
fn a_masks_own_layer_is_picked_as_it_is_drawn() -> Result {
    let mut hole = shapes([marker([0.0, 0.0], [8.0, 4.0], WHITE)]);
    hole.set_screen_size(ScreenSize::FIXED.offset([10.0, 0.0]))?;
    let mut layer = Layer::new(&Atlas::new());
    let ground = layer.spawn_group([100.0, 50.0], [marker([0.0, 0.0], [4000.0; 2], RED)])?;
    layer.set_group(ground, Group::new().with_mask(Mask::layer(hole)))?;
    let turned = View::zoomed(3.0).rotation(std::f32::consts::FRAC_PI_2).centered_on([100.0, 50.0], [64.0, 48.0])?;
    let (upright, on_its_side) = ((38..46, 22..26), (40..44, 20..28));
    for (view, (x, y)) in [(centered(0.125), upright.clone()), (centered(8.0), upright), (turned, on_its_side)] {
        let last = Vec2::new(x.end as f32, y.end as f32) - 0.5;
        assert_shows(view, &mut layer, &boxes(SIZE, &[(x, y, RED)]), format!("{view:?}"));
        let count_from = |corner: Vec2| Picker::through(view).pick_rect(Rect::new(corner, [9.0; 2]), &layer).len();
        assert_eq!([last, last + 1.0].map(count_from), [1, 0], "{view:?}");
    }
    Ok(())
}

#[test]
fn a_child_keeps_its_size_in_a_container_that_does_not() -> Result {
    let mut layer = Layer::new(&Atlas::new());
    let unit = layer.spawn_group([100.0, 50.0], [marker([0.0, 0.0], [2.0, 2.0], RED)])?;
    let bar = layer.spawn_child(unit, marker([0.0, -2.0], [10.0, 2.0], GREEN))?;
    layer.set_sprite_screen_size(bar, ScreenSize::FIXED.offset([0.0, -3.0]))?;
    for zoom in [2, 6] {
        let (body, y) = ((32 - zoom..32 + zoom, 24 - zoom..24 + zoom, RED), 24 - 2 * zoom - 3);
        assert_shows(centered(zoom as f32), &mut layer, &boxes(SIZE, &[body, (27..37, y - 1..y + 1, GREEN)]), zoom);
    }
    Ok(())
}

#[test]
fn limits_measure_a_shapes_box() -> Result {
    let mut layer = Layer::new(&Atlas::new());
    layer.add_shape([100.0, 50.0], &Shape::rect([400.0, 200.0]).fill(RED))?;
    layer.set_screen_size(ScreenSize::WORLD.at_least(8.0).at_most(20.0))?;
    assert_shows(centered(0.001), &mut layer, &boxes(SIZE, &[(28..36, 22..26, RED)]), "the least");
    assert_shows(centered(3.0), &mut layer, &boxes(SIZE, &[(22..42, 19..29, RED)]), "the greatest");
    Ok(())
}

fn random_rule(rng: &mut Rng) -> ScreenSize {
    let (least, offset) = (f32::from(rng.u8(4..24)), [rng.i8(-30..30), rng.i8(-30..30)].map(f32::from));
    let limited = ScreenSize::WORLD.at_least(least).at_most(least + 8.0);
    [ScreenSize::FIXED, limited, limited.measuring(8.0)][rng.usize(..3)].offset(offset)
}

#[test]
fn culling_and_picking_find_what_reaches_in_from_outside() -> Result {
    let mut culled = 0;
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let (zoom, mut layer) = ([1.0 / 512.0, 1.0, 128.0][seed as usize % 3], Layer::new(&Atlas::new()));
        layer.set_screen_size(random_rule(&mut rng))?;
        for number in 0..400 {
            // A third of a pixel keeps edges off the centres of pixels.
            let position = (Vec2::new(f32::from(rng.i16(-200..260)), f32::from(rng.i16(-200..250))) + 0.33) / zoom;
            let sprite = marker(position, [8.0; 2], numbered(number + 1)).pivot([f32::from(rng.i8(-1..3)), 0.5]);
            let added = match seed % 4 {
                0 if rng.bool() => layer.spawn_group(position, [sprite.at([8.0, -8.0])])?,
                _ => layer.spawn(sprite)?,
            };
            if seed % 8 < 3 && rng.u8(..4) == 0 {
                layer.set_sprite_screen_size(added, random_rule(&mut rng))?;
            }
        }
        let mut canvas = Canvas::new(gpu(), SIZE);
        canvas.renderer.set_camera(View::zoomed(zoom));
        layer.set_culling(Culling::Never);
        let whole = canvas.draw(&mut layer);
        layer.set_culling(Culling::Always);
        culled += canvas.frame(&mut layer).culls;
        assert_image(&canvas.image(), &whole, 0, seed);

        let picker = Picker::through(View::zoomed(zoom));
        let color_at = |x, y| match picker.pick(UVec2::new(x, y).as_vec2() + 0.5, &layer).unwrap() {
            Some(hit) => layer.get(hit.index).unwrap().tint(),
            None => Color::BLACK,
        };
        assert_image(&paint(SIZE, color_at), &whole, 0, format!("picks of {seed}"));
    }
    assert_eq!(culled, 24);
    Ok(())
}

#[test]
fn many_markers_are_picked_where_they_are_now() -> Result {
    for has_container in [false, true] {
        let mut rng = Rng::with_seed(3);
        let mut place = || Vec2::new(f32::from(rng.u16(..500)), f32::from(rng.u16(..500))) * 64.0;
        let mut places: Vec<_> = (0..9000).map(|_| place()).collect();
        let mut layer = shapes(places.iter().map(|&place| marker(place, [5.0; 2], RED)));
        layer.set_screen_size(ScreenSize::FIXED.offset([20.0, 0.0]))?;
        if has_container {
            layer.spawn_group([-9000.0; 2], [marker([0.0; 2], [5.0; 2], RED)])?;
        }
        // Most of these picks come after enough others for the layer to have an index.
        for (step, slot) in (0..9000).step_by(151).enumerate() {
            if step % 10 == 9 {
                places[slot] = place();
                layer.edit(slot)?.set_position(places[slot]);
            }
            let pointer = places[slot] / 64.0 + Vec2::new(22.0, -2.0);
            let is_under = |&slot: &usize| (places[slot] / 64.0 + Vec2::X * 20.0 - pointer).abs().max_element() < 2.5;
            let hits = Picker::through(View::zoomed(1.0 / 64.0)).pick_all(pointer, &layer)?;
            assert!(hits.iter().map(|hit| hit.index).eq((0..9000).rev().filter(is_under)), "{slot}: {hits:?}");
        }
    }
    Ok(())
}

#[test]
fn markers_hide_only_what_they_cover_on_the_screen() -> Result {
    let mut rng = Rng::with_seed(2);
    let mut crowd =
        shapes((0..20_000).map(|number| marker(Vec2::new(rng.f32(), rng.f32()) * 4.0, [8.0; 2], numbered(number))));
    crowd.set_screen_size(ScreenSize::FIXED.offset([2.0, 0.0]))?;
    crowd.set_culling(Culling::Never);
    let whole = draw_through(View::zoomed(16.0), &mut crowd);
    crowd.set_culling(Culling::Always);
    assert_image(&draw_through(View::zoomed(16.0), &mut crowd), &whole, 0, "culled");
    Ok(())
}

#[test]
fn zooming_uploads_no_instances() -> Result {
    let mut layer = shapes((0..2000).map(|x| marker([x as f32, 9.0], [4.0; 2], RED)));
    layer.set_screen_size(ScreenSize::FIXED)?;
    layer.set_sprite_screen_size(5, ScreenSize::WORLD.at_least(9.0))?;
    let mut canvas = Canvas::new(&private_gpu(), SIZE);
    canvas.frame(&mut layer);
    for zoom in [0.1, 3.0, 50.0] {
        canvas.renderer.set_camera(View::zoomed(zoom));
        layer.set_screen_scale(1.0)?;
        let stats = canvas.frame(&mut layer);
        assert_eq!((stats.instance_upload_bytes, stats.draw_calls), (0, 1));
    }
    Ok(())
}

#[test]
fn a_removed_sprites_clip_rectangle_is_not_in_the_way() -> Result {
    let (mut layer, rect) = (shapes([marker([100.0, 50.0], [8.0, 4.0], RED)]), Rect::new([0.0; 2], [9.0; 2]));
    let window = layer.spawn_group([0.0, 0.0], [])?;
    layer.set_clip_rect(window, rect)?;
    layer.remove(window)?;
    layer.set_screen_size(ScreenSize::FIXED)?;
    assert_shows(centered(5.0), &mut layer, &boxes(SIZE, &[(28..36, 22..26, RED)]), "once the clip has gone");
    let window = layer.spawn_group([0.0, 0.0], [])?;
    assert!(layer.set_clip_rect(window, rect).unwrap_err().to_string().ends_with("a screen size"));
    Ok(())
}

#[test]
fn bad_rules_and_clip_rectangles_are_refused() -> Result {
    let mut layer = Layer::new(&Atlas::new());
    let (window, world) = (layer.spawn_group([0.0, 0.0], [])?, ScreenSize::WORLD);
    for bad in [
        world.at_least(-1.0),
        world.at_least(9.0).at_most(8.0),
        world.at_most(f32::NAN),
        world.measuring(-1.0),
        world.offset([f32::INFINITY, 0.0]),
    ] {
        assert!(layer.set_screen_size(bad).is_err() && layer.set_sprite_screen_size(window, bad).is_err(), "{bad:?}");
    }
    assert!(layer.set_screen_scale(0.0).is_err());
    assert_eq!((layer.screen_size(), layer.sprite_screen_size(window)?, layer.screen_scale()), (world, None, 1.0));

    let rect = Rect::new([0.0; 2], [9.0; 2]);
    layer.set_sprite_screen_size(window, ScreenSize::FIXED)?;
    assert!(layer.set_clip_rect(window, rect).is_err());
    layer.set_sprite_screen_size(window, None)?;
    layer.set_clip_rect(window, rect)?;
    let conflict = SpriteError::Conflict { wanted: "a screen size", present: "a clip rectangle" };
    assert_eq!(layer.set_screen_size(ScreenSize::FIXED), Err(conflict));
    layer.set_clip_rect(window, None)?;
    layer.set_screen_size(ScreenSize::FIXED)?;
    let refusal = layer.set_clip_rect(window, rect).unwrap_err().to_string();
    assert_eq!(refusal, "a clip rectangle cannot be used together with a screen size");
    assert_eq!(layer.clip_rect(window)?, None);
    Ok(())
}
