use spriggan::SpriteError;

use super::*;
use crate::support::heap::allocations_outside_wgpu;

#[test]
fn y_sort_ties() -> Result {
    // Each covers all that the next does and one pixel more, so any two out of order hide a colour.
    let expected = paint([50, 1], |x, _| numbered(x));
    for (method, ys) in SORT_METHODS.into_iter().flat_map(|method| [(method, [64.0; 2]), (method, [0.0, -0.0])]) {
        let (mut layer, mut canvas) = (y_sorted(shapes([]), method), Canvas::new(gpu(), [50, 1]));
        let (mut random, mut others) = (fastrand::Rng::with_seed(1), Vec::new());
        for x in 0..50 {
            others.push(layer.spawn(post(60, 1, 64.0, MAGENTA))?);
            layer.add(post(x, 50, ys[random.usize(..2)], numbered(x)))?;
        }
        // An emulated GPU sorts slowly.
        for frame in 0..if method == SortMethod::Gpu { 30 } else { 200 } {
            for _ in 0..2 {
                layer.despawn(others.swap_remove(random.usize(..others.len())))?;
            }
            while others.len() < 2 {
                others.push(layer.spawn(post(60, 1, random.f32() * 128.0, MAGENTA))?);
            }
            assert_picked_and_drawn(&mut canvas, &mut layer, &expected, (method, ys, frame));
        }
        assert!(!layer.columns().positions.iter().filter(|at| at.x < 50.0).is_sorted_by_key(|at| at.x as u32));
    }
    Ok(())
}

#[test]
fn tiles_interleave() -> Result {
    let atlas = Atlas::new();
    let (tree, hero) = (atlas.add_image(solid([16, 48], GREEN))?, atlas.add_image(solid([12, 40], RED))?);
    let standing = |frame, x, y| Sprite::new(frame).pivot([0.0, 1.0]).at([x, y]);
    let sprites = [standing(tree, 12.0, 80.0), standing(tree, 0.0, 48.0), standing(hero, 6.0, 64.0)];
    let expected = boxes([28, 80], &[(0..16, 0..48, GREEN), (6..18, 24..64, RED), (12..28, 32..80, GREEN)]);
    for method in SORT_METHODS {
        let mut canvas = Canvas::new(gpu(), expected.size());
        assert_eq!(canvas.frame(&mut y_sorted(layer_of(&atlas, sprites), method)).draw_calls, 1);
        assert_image(&canvas.image(), &expected, 0, format!("{method:?}"));
    }
    Ok(())
}

#[test]
fn nan_position() -> Result {
    let mut random = fastrand::Rng::with_seed(7);
    let bad = [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let (mut sprites, mut good) = (Vec::new(), Vec::new());
    for number in 0..100 {
        let (x, y) = (random.u32(..28), random.u32(..28));
        let mut position = UVec2::new(x, y).as_vec2();
        match number % 7 {
            0 => position[random.usize(..2)] = random.choice(bad).unwrap(),
            _ => good.push((x..x + 6, y..y + 6, numbered(number))),
        }
        sprites.push(Sprite::rect(position, [6.0, 6.0], numbered(number)));
    }
    good.sort_by_key(|(_, ys, _)| ys.start);
    let expected = boxes([34, 34], &good);

    for method in SORT_METHODS {
        let mut layer = y_sorted(shapes(sprites.clone()), method);
        layer.spawn_group([0.0, f32::NAN], [Sprite::rect([0.0, 0.0], [34.0, 34.0], MAGENTA)])?;
        assert_picked_and_drawn(&mut Canvas::new(gpu(), [34, 34]), &mut layer, &expected, method);
        let all = Picker::in_layer_space().pick_rect(Rect::from_corners([-99.0; 2], [99.0; 2]), &layer);
        assert_eq!(all.len(), good.len());
    }
    Ok(())
}

#[test]
fn only_a_changed_key_sorts() -> Result {
    type Change<'a> = (&'a str, &'a dyn Fn(&mut Layer) -> Result<(), SpriteError>);
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [4, 1]));
    let frame = atlas.add_image(solid([1, 1], WHITE))?;
    let (loose, group, member) = (0, 2, 3);
    let harmless: [Change<'_>; 10] = [
        ("nothing", &|_| Ok(())),
        ("colour", &|layer| layer.edit(loose).map(|mut it| _ = it.set_tint(YELLOW))),
        ("frame", &|layer| layer.edit(loose)?.set_frame(frame).map(drop)),
        ("size", &|layer| layer.edit(loose).map(|mut it| _ = it.set_size([2.0, 900.0]))),
        ("x", &|layer| layer.edit(loose).map(|mut it| _ = it.set_position([1.0, 30.0]))),
        ("rotation", &|layer| layer.edit(loose).map(|mut it| _ = it.set_rotation(1e-4))),
        ("visibility", &|layer| layer.edit(1).map(|mut it| _ = it.set_visible(false))),
        ("the same bias", &|layer| layer.set_y_bias(loose, 2.0)),
        ("a member's y", &|layer| layer.edit(member).map(|mut it| _ = it.set_position([0.0, 90.0]))),
        ("a member's bias", &|layer| layer.set_y_bias(member, 50.0)),
    ];
    for method in SORT_METHODS {
        let mut layer = y_sorted(layer_of(&atlas, [post(0, 4, 30.0, RED), post(0, 4, 10.0, GREEN)]), method);
        layer.spawn_group([0.0, 20.0], [post(0, 2, 0.0, BLUE)])?;
        layer.set_y_bias(loose, 2.0)?;
        assert_eq!(canvas.frame(&mut layer).sorts, 1);
        for (what, change) in harmless {
            change(&mut layer)?;
            assert_eq!(canvas.frame(&mut layer).sorts, 0, "{what}, {method:?}");
        }
        assert_image(&canvas.image(), &row(&[BLUE, YELLOW, YELLOW, BLACK]), 0, "after them all");

        layer.edit(group)?.set_position([0.0, 33.0]);
        assert_eq!((canvas.frame(&mut layer).sorts, pixel(&canvas.image(), 1, 0)), (1, BLUE));
        layer.set_y_bias(loose, 4.0)?;
        assert_eq!((canvas.frame(&mut layer).sorts, pixel(&canvas.image(), 1, 0)), (1, YELLOW));
    }
    Ok(())
}

#[test]
fn layer_order_outranks_y() {
    let above = y_sorted(shapes([post(1, 1, -90.0, RED), post(0, 2, -99.0, GREEN)]), SortMethod::Cpu).with_order(1);
    let below = y_sorted(shapes([post(0, 3, 99.0, BLUE), post(0, 4, 90.0, YELLOW)]), SortMethod::Cpu);
    assert_image(&draw([4, 1], [above, below]), &row(&[GREEN, RED, BLUE, YELLOW]), 0, "two layers");
}

#[test]
fn two_views_sort_once() -> Result {
    let (gpu, target) = (private_gpu(), RenderTexture::new([4, 1]));
    for method in SORT_METHODS {
        let mut layer = y_sorted(shapes([post(0, 1, 0.0, RED), post(0, 2, 1.0, GREEN)]), method);
        let mut views = [0, 2].map(|x| SpriteRenderer::new().with_viewport(PixelRect::new([x, 0], [2, 1])));
        for (y, front) in [(0.0, GREEN), (2.0, RED), (-1.0, GREEN)] {
            layer.edit(0)?.set_position([0.0, y]);
            let stats = gpu.render(&target, |frame| views.iter_mut().try_for_each(|v| frame.draw(v, &mut layer)))?;
            assert_eq!((stats.sorts, stats.draw_calls), (1, 2));
            assert_image(&gpu.read_image(&target)?, &row(&[front, GREEN, front, GREEN]), 0, y);
        }
    }
    Ok(())
}

#[test]
fn a_crowd_of_many_chunks_is_drawn_in_order() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut crowd: Vec<_> = (0..5000).map(|number| (random.u32(..512), random.i8(-9..9), numbered(number))).collect();
    let sprites: Vec<_> = crowd.iter().map(|&(x, y, color)| post(x, 1, y.into(), color).z(y.into())).collect();
    crowd.sort_by_key(|&(_, y, _)| y);
    let expected = boxes([512, 1], &Vec::from_iter(crowd.iter().map(|&(x, _, color)| (x..x + 1, 0..1, color))));

    let by_y = SORT_METHODS.map(|method| y_sorted(shapes(sprites.clone()), method));
    for mut layer in by_y.into_iter().chain(Z_ORDERS.map(|order| z_ordered(shapes(sprites.clone()), order))) {
        let what = format!("{:?}, {:?}", layer.sort_method(), layer.z_order());
        assert_image(&draw([512, 1], &mut layer), &expected, 0, what);
    }
}

#[test]
fn a_steady_frame_with_moving_sprites_and_groups_does_not_allocate() -> Result {
    let (mut canvas, mut random) = (Canvas::new(&private_gpu(), [8, 8]), fastrand::Rng::with_seed(4));
    for method in SORT_METHODS {
        let mut layer = y_sorted(shapes([dot(0, RED); 600]), method);
        for _ in 0..50 {
            let group = layer.spawn_group([0.0, 0.0], [dot(0, GREEN); 3])?;
            layer.set_child_order(group, ChildOrder::Y)?;
        }
        layer.remove(3)?;
        layer.set_y_bias(5, 1.0)?;
        let mut frames = |count| {
            for _ in 0..count {
                layer.columns_mut().positions.iter_mut().for_each(|position| position.y = random.f32() * 100.0);
                assert!(canvas.frame(&mut layer).sorts > 0);
            }
        };
        frames(8);
        let found = allocations_outside_wgpu(|| frames(2));
        assert!(found.is_empty(), "{method:?}: {} allocations, the first at\n{}", found.len(), found[0]);
    }
    Ok(())
}
