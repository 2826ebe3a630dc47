use super::*;

#[test]
fn a_list_scrolls_inside_its_clip_rectangle_in_one_draw_and_no_pass() -> Result {
    let mut layer = shapes([dot(0, BLUE)]);
    let window = layer.spawn_group([4.0, 6.0], [])?;
    let list = layer
        .spawn_group([0.0, 0.0], (0..9).map(|n| Sprite::rect([-3.0, n as f32 * 4.0], [40.0, 4.0], numbered(n))))?;
    layer.set_parent(list, window)?;
    layer.set_clip_rect(window, Rect::new([0.0, 0.0], [20.0, 10.0]))?;
    let mut canvas = Canvas::new(gpu(), SIZE);
    for (left, scroll) in [(4, 0), (4, 7), (9, 13)] {
        layer.edit(window)?.set_position([left as f32, 6.0]);
        layer.edit(list)?.set_position([0.0, -(scroll as f32)]);
        let stats = canvas.frame(&mut layer);
        assert_eq!((stats.draw_calls, stats.offscreen_passes), (1, 0));
        let expected = paint(SIZE, |x, y| match (x, y) {
            (0, 0) => BLUE,
            (_, 6..16) if (left..left + 20).contains(&x) => numbered((y - 6 + scroll) / 4),
            _ => BLACK,
        });
        assert_eq!(canvas.image(), expected);
        assert_eq!(draw(SIZE, Group::new().of(&mut layer)), expected, "in a group");
    }
    layer.set_clip_rect(window, None)?;
    assert!(layer.clip_rect(window)?.is_none() && pixel(&canvas.draw(&mut layer), 8, 20) != BLACK);
    Ok(())
}

#[test]
fn clip_rectangles_nest_and_cut_where_a_sprite_would_end() -> Result {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..12 {
        let rect = Rect::new([random.i32(-8..0) as f32 / 2.0, random.i32(-8..0) as f32 / 2.0], [9.5, 6.0]);
        let [mut clipped, mut drawn] =
            [Sprite::rect([-99.0; 2], [200.0; 2], RED), Sprite::rect(rect.min, rect.size(), RED)].map(|part| {
                let mut layer = shapes([]);
                layer.spawn_group([1000.0, -500.0], [part]).unwrap();
                layer.edit(0).unwrap().set_scale(1.0 + (round % 2) as f32).set_flip_x(round % 3 == 0);
                layer
            });
        clipped.set_clip_rect(0, rect)?;
        let mut renderer = SpriteRenderer::new().with_camera(View::at([985.0, -511.0]));
        let expected = draw_with(&mut renderer, SIZE, &mut drawn);
        // Backends differ on which side has a row that an edge goes through the middle of.
        let is_tie = |y: u32| round % 2 == 0 && [rect.min.y, rect.max.y].contains(&(y as f32 - 10.5));
        assert_pixels(&draw_with(&mut renderer, SIZE, &mut clipped), 0, round, |x, y| {
            expected.pixel([x, y]).filter(|_| !is_tie(y))
        });

        let outer = clipped.spawn_group([0.0, 0.0], [])?;
        clipped.set_parent(0, outer)?;
        clipped.set_clip_rect(outer, Rect::new([1000.0, -999.0], [99.0, 999.0]))?;
        let halved = |x, y| Some(if x < 15 { BLACK } else { pixel(&expected, x, y) }).filter(|_| !is_tie(y));
        assert_pixels(&draw_with(&mut renderer, SIZE, &mut clipped), 0, round, halved);
    }
    Ok(())
}

#[test]
fn a_clip_rectangle_goes_with_its_container_and_hides_nothing_behind_it() -> Result {
    let mut layer = shapes([Sprite::rect([0.0; 2], [32.0, 24.0], GREEN)]);
    layer.set_culling(Culling::Full);
    let [first, second] =
        [RED, BLUE].map(|color| layer.spawn_group([0.0, 0.0], [Sprite::rect([0.0; 2], [32.0, 24.0], color)]).unwrap());
    layer.set_clip_rect(first, Rect::new([0.0, 0.0], [4.0, 24.0]))?;
    layer.set_clip_rect(second, Rect::new([8.0, 0.0], [4.0, 24.0]))?;
    assert!(layer.set_clip_rect(second, Rect { min: Vec2::NAN, max: Vec2::ONE }).is_err());
    layer.remove(first)?;
    assert_eq!(draw(SIZE, &mut layer), boxes(SIZE, &[(0..32, 0..24, GREEN), (8..12, 0..24, BLUE)]));
    layer.remove(second)?;
    assert_filled(&draw(SIZE, &mut layer), GREEN, 0, "with none left");
    Ok(())
}

#[test]
fn a_layer_that_a_scene_hosts_is_clipped_too() -> Result {
    let mut layer = shapes([]);
    let window = layer.spawn_group([4.0, 6.0], [Sprite::rect([-99.0; 2], [200.0; 2], RED)])?;
    layer.set_clip_rect(window, Rect::new([0.0, 0.0], [20.0, 10.0]))?;
    layer.enable_hosting(Hosting::TEST)?;
    let mut scene = Scene::new(Camera::perspective(1.0, 0.1, 99.0));
    let image = gpu().render_image(SIZE, |frame| frame.draw(&mut scene, layer.in_scene()))?;
    assert_eq!(image, boxes(SIZE, &[(4..24, 6..16, RED)]));
    Ok(())
}
