use spriggan::{SpriteError, ZRange};

use super::{scenes::*, *};

/// Containers whose subtrees share one z. The children of an outermost z container may rightly leave it.
const SHARING_ORDERS: [ChildOrder; 3] = [ChildOrder::Added, ChildOrder::Y, ChildOrder::X];

fn scene(seed: u64, alphas: &[u8], order: ZOrder) -> Result<Layer> {
    let mut scatter = Scatter::new(seed, alphas);
    let mut layer = z_ordered(Layer::new(&scatter.atlas), order);
    scatter.fill(&mut layer, 60, if seed.is_multiple_of(2) { &SHARING_ORDERS } else { &[] })?;
    Ok(layer)
}

/// Also that order matters in the scene, so that agreeing means something.
#[track_caller]
fn assert_same_as_sorted(layer: &mut Layer, tolerance: u8, what: impl std::fmt::Debug) {
    let image = draw_over(grey(90), GAMMA, SIZE, &mut *layer);
    layer.enable_z_order(ZOrder::Sorted).unwrap();
    assert_image(&image, &draw_over(grey(90), GAMMA, SIZE, &mut *layer), tolerance, format!("{what:?}"));
    layer.disable_z_order();
    let commutes = matches!(layer.blend(), Blend::Additive | Blend::Multiply);
    assert!(commutes || draw_over(grey(90), GAMMA, SIZE, layer).pixels() != image.pixels(), "{what:?}");
}

#[test]
fn cutout_matches_sorted_for_cut_out_art() -> Result {
    for seed in 0..12 {
        assert_same_as_sorted(&mut scene(seed, &[0, 255], ZOrder::CUTOUT)?, 0, seed);
    }
    Ok(())
}

#[test]
fn hybrid_matches_sorted_for_translucent_art() -> Result {
    let blends = [Blend::Alpha, Blend::Premultiplied, Blend::Opaque, Blend::Additive, Blend::Multiply];
    for (blend, opacity) in blends.into_iter().flat_map(|blend| [(blend, 1.0), (blend, 0.6)]) {
        for seed in [0, 2] {
            let mut layer = scene(seed, &[0, 60, 128, 254, 255, 255], ZOrder::Hybrid)?.with_blend(blend);
            layer.set_opacity(opacity)?;
            layer.set_sampling(if seed == 0 { Sampling::NEAREST } else { Sampling::LINEAR });
            assert_same_as_sorted(&mut layer, 1, (seed, blend, opacity));
        }
    }
    Ok(())
}

#[test]
fn a_custom_shader_works_unchanged_under_both_depth_orders() -> Result {
    let stripes = SpriteShader::new(
        "fn fragment(in: SpriteFragment) -> vec4f {
            if u32(in.pixel.x) % 5u == 0u { discard; }
            return vec4f(in.color.bgr, in.color.a * f32(u32(in.pixel.y) % 4u != 0u));
        }",
    )?;
    for (order, alphas) in [(ZOrder::CUTOUT, [0, 255, 255]), (ZOrder::Hybrid, [0, 100, 255])] {
        let mut layer = scene(4, &alphas, order)?;
        layer.set_shader(&stripes);
        assert_pixels(&draw(SIZE, &mut layer), 0, "stripes", |x, y| (x % 5 == 0 || y % 4 == 0).then_some(BLACK));
        assert_same_as_sorted(&mut layer, 1, order);
    }
    Ok(())
}

#[test]
fn the_cutoff_keeps_its_shapes_as_the_layer_fades() -> Result {
    let art = row(&[0, 100, 160, 255].map(|a| Color { a, ..RED }));
    let mut layer = z_ordered(showing(&art), ZOrder::CUTOUT);
    layer.set_opacity(0.25)?;
    assert_image(&draw([4, 1], &mut layer), &row(&[0, 0, 40, 64].map(|r| Color::rgb(r, 0, 0))), 1, "faded");

    // This shader ignores the opacity, so the layer still shows when the cutoff has faded to nothing.
    layer.set_shader(&SpriteShader::new("fn fragment(in: SpriteFragment) -> vec4f { return in.color; }")?);
    layer.edit(0)?.set_z(1.0);
    layer.add(dot(0, GREEN))?;
    layer.set_opacity(0.0)?;
    assert_eq!(pixel(&draw([4, 1], &mut layer), 0, 0), GREEN, "a clear texel hides nothing");
    Ok(())
}

#[test]
fn cutout_never_sorts() -> Result {
    let mut canvas = Canvas::new(&private_gpu(), [1, 1]);
    let mut layer = z_ordered(shapes([MAGENTA, RED, GREEN].map(|color| dot(0, color))), ZOrder::CUTOUT);
    let group = layer.spawn_group([0.0, 0.0], [dot(0, BLUE), dot(0, YELLOW)])?;
    layer.set_child_order(group, ChildOrder::Z)?;
    layer.remove(0)?;
    for (z, color) in (1..9u8).zip([RED, BLUE, YELLOW, GREEN].into_iter().cycle()) {
        let index = layer.iter().position(|sprite| sprite.tint() == color).ok_or("it is there")?;
        layer.edit(index)?.set_z(z.into());
        let stats = canvas.frame(&mut layer);
        assert_eq!((stats.sorts, stats.draw_calls, pixel(&canvas.image(), 0, 0)), (0, 1, color));
    }
    Ok(())
}

#[test]
fn z_outside_the_range_is_clamped_and_never_clipped_away() {
    let behind = [-1000.0, -1001.0, -1e30, f32::MIN, f32::NEG_INFINITY];
    let in_front = [1000.0, 1001.0, 1e30, f32::MAX, f32::INFINITY, f32::NAN, -f32::NAN];
    let mut canvas = Canvas::new(gpu(), [2, 1]);
    for order in Z_ORDERS {
        for z in behind {
            let mut layer = z_ordered(shapes([post(0, 1, 0.0, RED).z(-999.0), post(0, 2, 0.0, GREEN).z(z)]), order);
            assert_picked_and_drawn(&mut canvas, &mut layer, &row(&[RED, GREEN]), (order, z));
        }
        for z in in_front {
            let mut layer = z_ordered(shapes([post(0, 1, 0.0, RED).z(z), post(0, 2, 0.0, GREEN).z(999.0)]), order);
            assert_picked_and_drawn(&mut canvas, &mut layer, &row(&[RED, GREEN]), (order, z));
        }
    }
}

#[test]
fn the_views_range_says_which_z_are_told_apart() -> Result {
    let mut layer = z_ordered(shapes([dot(0, RED).z(9000.0), dot(0, GREEN).z(5000.0)]), ZOrder::CUTOUT);
    let wide = View::IDENTITY.z_range(ZRange::new(0.0, 1e4)?);
    let narrow = View::IDENTITY.z_range(ZRange::new(0.0, 1.0)?);
    let plain = View::IDENTITY;
    for (camera, view, front) in
        [(plain, plain, 0), (narrow, plain, 1), (wide, plain, 0), (wide, narrow, 1), (narrow, wide, 0)]
    {
        layer.set_view(view);
        let image = draw_with(&mut SpriteRenderer::new().with_camera(camera), [1, 1], &mut layer);
        assert_filled(&image, [RED, GREEN][front], 0, format!("{camera:?}, {view:?}"));
        assert_eq!(Picker::through(camera).pick([0.5, 0.5], &layer)?.map(|hit| hit.index), Some(front));
    }
    Ok(())
}

#[test]
fn layer_order_outranks_z() {
    for (lower, upper) in Z_ORDERS.into_iter().flat_map(|lower| Z_ORDERS.map(|upper| (lower, upper))) {
        let top = z_ordered(shapes([post(0, 1, 0.0, RED).z(f32::MIN)]), upper).with_order(2);
        let plain = shapes([post(0, 2, 0.0, GREEN)]).with_order(1);
        let bottom = z_ordered(shapes([post(0, 3, 0.0, BLUE).z(f32::MAX), post(0, 4, 0.0, YELLOW)]), lower);
        let image = draw([4, 1], [top, plain, bottom]);
        assert_image(&image, &row(&[RED, GREEN, BLUE, YELLOW]), 0, format!("{upper:?} over {lower:?}"));
    }
}

#[test]
fn rectangles_and_lines_carry_z_like_sprites() -> Result {
    let atlas = Atlas::new();
    let sprites = [
        Sprite::line([0.0, 3.0], [8.0, 3.0], 2.0, RED).z(3.0),
        Sprite::rect([1.0, 1.0], [3.0, 6.0], GREEN).z(2.0),
        from_corner(atlas.add_image(solid([6, 6], WHITE))?).tint(BLUE).z(1.0),
        Sprite::line([5.0, 0.0], [5.0, 8.0], 2.0, YELLOW).z(-1.0),
    ];
    let expected = boxes([8, 8], &[(4..6, 0..8, YELLOW), (0..6, 0..6, BLUE), (1..4, 1..7, GREEN), (0..8, 2..4, RED)]);
    for order in Z_ORDERS {
        let mut layer = z_ordered(layer_of(&atlas, sprites), order);
        assert_picked_and_drawn(&mut Canvas::new(gpu(), [8, 8]), &mut layer, &expected, order);
    }
    Ok(())
}

#[test]
fn a_container_whose_key_is_not_z_falls_back_to_cpu_order_and_shares_its_z() -> Result {
    let mut layer = z_ordered(shapes([post(1, 1, 0.0, YELLOW).z(11.0), post(0, 4, 0.0, WHITE).z(9.0)]), ZOrder::CUTOUT);
    let group = layer.spawn(Sprite::container().z(10.0))?;
    layer.spawn_child(group, post(0, 3, 1.0, RED).z(5.0))?;
    layer.spawn_child(group, post(0, 3, 3.0, GREEN).z(-5.0))?;
    layer.spawn_child(group, post(0, 2, 2.0, BLUE))?;

    let mut canvas = Canvas::new(&private_gpu(), [4, 1]);
    for (order, sorts, expected) in [
        (ChildOrder::Z, 0, [RED, RED, RED, WHITE]),
        (ChildOrder::Y, 1, [GREEN, YELLOW, GREEN, WHITE]),
        (ChildOrder::Added, 0, [BLUE, YELLOW, GREEN, WHITE]),
        (ChildOrder::Z, 0, [RED, RED, RED, WHITE]),
    ] {
        layer.set_child_order(group, order)?;
        assert_image(&picked_image([4, 1], &layer), &row(&expected), 0, format!("picked, {order:?}"));
        assert_eq!(canvas.frame(&mut layer).sorts, sorts, "{order:?}");
        assert_image(&canvas.image(), &row(&expected), 0, format!("drawn, {order:?}"));
    }
    Ok(())
}

#[test]
fn nested_containers_each_keep_their_own_key() -> Result {
    let mut layer = z_ordered(shapes([]), ZOrder::CUTOUT);
    let outer = layer.spawn(Sprite::container())?;
    let inner = layer.spawn_child(outer, Sprite::container().at([0.0, 1.0]).z(2.0))?;
    layer.spawn_child(inner, post(0, 2, 0.0, RED).z(50.0))?;
    layer.spawn_child(inner, post(0, 2, 9.0, GREEN).z(-50.0))?;
    layer.spawn_child(outer, post(1, 1, 2.0, BLUE).z(1.0))?;

    let mut canvas = Canvas::new(gpu(), [2, 1]);
    for (outer_order, inner_order, expected) in [
        (ChildOrder::Z, ChildOrder::Z, [RED, RED]),
        (ChildOrder::Z, ChildOrder::Y, [GREEN, GREEN]),
        (ChildOrder::Y, ChildOrder::Y, [GREEN, BLUE]),
        (ChildOrder::Y, ChildOrder::Z, [RED, BLUE]),
    ] {
        layer.set_child_order(outer, outer_order)?;
        layer.set_child_order(inner, inner_order)?;
        assert_picked_and_drawn(&mut canvas, &mut layer, &row(&expected), (outer_order, inner_order));
    }
    Ok(())
}

#[test]
fn y_sort_and_z_order_refuse_each_other() {
    let sprites = [post(0, 1, 0.0, RED).z(2.0), post(0, 1, 2.0, GREEN), post(0, 1, 1.0, MAGENTA).z(1.0)];
    for order in Z_ORDERS {
        let mut by_y = y_sorted(shapes(sprites), SortMethod::Cpu);
        assert_eq!(by_y.enable_z_order(order), Err(SpriteError::Conflict { wanted: "z order", present: "y-sort" }));
        assert!(!by_y.disable_z_order());
        assert_filled(&draw([1, 1], &mut by_y), GREEN, 0, "still by y");

        let mut by_z = z_ordered(shapes(sprites), order);
        let refusal = by_z.enable_y_sort(YSort::default());
        assert_eq!(refusal, Err(SpriteError::Conflict { wanted: "y-sort", present: "z order" }));
        assert!(!by_z.disable_y_sort());
        assert_filled(&draw([1, 1], &mut by_z), RED, 0, "still by z");
    }
}

#[test]
fn a_faded_sprite_in_a_cutout_layer_blends_over_what_is_behind_it() -> Result {
    for (opacity, is_first) in [(0.49, true), (0.49, false), (0.02, true)] {
        let mut sprites = [dot(0, RED).z(2.0).opacity(opacity), dot(0, GREEN).z(1.0)];
        sprites.rotate_left(usize::from(!is_first));
        let (mut layer, mut canvas) = (z_ordered(shapes(sprites), ZOrder::CUTOUT), Canvas::new(gpu(), [1, 1]));
        assert_filled(&canvas.draw(&mut layer), GREEN.lerp(RED, opacity), 1, opacity);
        assert_eq!(picked_image([1, 1], &layer).pixels()[0].r, 255);

        layer.edit(usize::from(!is_first))?.set_opacity(1.0).set_z(3.0);
        assert_eq!(canvas.frame(&mut layer).sorts, 0, "once nothing is faded");
        assert_filled(&canvas.image(), RED, 0, "solid");
    }
    Ok(())
}

#[test]
fn z_past_range() {
    let pairs = [(2000.0, 1500.0), (-1500.0, -2000.0), (f32::MAX, 1e9), (5000.25, 5000.0), (2.0, 1.0)];
    let sprites = (0..).zip(pairs).flat_map(|(x, (front, back))| [dot(x, GREEN).z(front), dot(x, MAGENTA).z(back)]);
    let mut layer = z_ordered(shapes(sprites), ZOrder::CUTOUT);
    assert_picked_and_drawn(&mut Canvas::new(gpu(), [5, 1]), &mut layer, &solid([5, 1], GREEN), "greater z in front");
}
