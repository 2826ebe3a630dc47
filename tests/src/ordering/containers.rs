use std::f32::consts::FRAC_PI_2;

use spriggan::{MAX_NESTING, Turn};

use super::*;

#[test]
fn what_passes_down_equals_the_same_sprites_placed_by_hand() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let body = Sprite::new(pack(&atlas, &distinct([6, 4]), PixelRect::new([1, 0], [4, 3]), Turn::Clockwise));
    let sword = Sprite::rect([0.0, 0.0], [5.0, 1.0], Color::rgb(200, 100, 50));
    let (parts, origin) = ([body.at([1.0, -2.0]), sword.at([2.0, -1.0])], Vec2::splat(16.0));
    let by_hand = |at: fn(Vec2) -> Vec2, change: fn(Sprite) -> Sprite| {
        [(body, [1.0, -2.0]), (sword, [2.0, -1.0])].map(|(part, offset)| change(part.at(origin + at(offset.into()))))
    };
    let (group, moved) = (Sprite::container().at(origin), by_hand(|at| at, |part| part));
    let tint = Color::rgb(128, 255, 51);

    for (what, container, expected) in [
        ("position", group, moved),
        ("rotation", group.rotation(FRAC_PI_2), by_hand(Vec2::perp, |part| part.rotation(FRAC_PI_2))),
        ("scale", group.scale(2.0), by_hand(|at| at * 2.0, |part| part.scale(2.0))),
        ("mirror", group.flip_x(true), by_hand(|at| at * Vec2::new(-1.0, 1.0), |part| part.flip_x(true))),
        ("tint", group.tint(tint), [moved[0].tint(tint), moved[1].tint(Color::rgb(100, 100, 10))]),
        ("opacity", group.opacity(0.4), by_hand(|at| at, |part| part.opacity(0.4))),
        ("visibility", group.visible(false), by_hand(|at| at, |part| part.visible(false))),
    ] {
        let expected = draw([32, 32], &mut layer_of(&atlas, expected));
        assert_eq!(expected.pixels().iter().all(|&color| color == BLACK), what == "visibility");
        // It makes no difference how many plain containers lie between.
        for levels in [0, 2] {
            let mut layer = Layer::new(&atlas);
            let mut holder = layer.spawn(container)?;
            for _ in 0..levels {
                holder = layer.spawn_child(holder, Sprite::container())?;
            }
            parts.into_iter().try_for_each(|part| layer.spawn_child(holder, part).map(drop))?;
            assert_image(&draw([32, 32], &mut layer), &expected, 1, format!("{what}, through {levels} levels"));
        }
    }
    Ok(())
}

#[test]
fn transforms_apply_from_the_innermost_container_out() -> Result {
    let mut layer = shapes([]);
    let outer = layer.spawn(Sprite::container().at([10.0, 1.0]).rotation(FRAC_PI_2).opacity(0.8))?;
    let inner = layer.spawn_child(outer, Sprite::container().at([9.0, 0.0]).size([2.0, 3.0]).flip_x(true))?;
    layer.edit(inner)?.set_opacity(0.5);
    layer.spawn_child(inner, Sprite::rect([1.0, 1.0], [3.0, 1.0], WHITE))?;
    // x 1..4 becomes 1..7 and y 1..2 becomes 3..6, which the quarter turn makes x -6..-3 and y 1..7.
    assert_image(&draw([12, 12], &mut layer), &boxes([12, 12], &[(4..7, 2..8, grey(102))]), 1, "two levels");
    Ok(())
}

#[test]
fn the_deepest_nesting_is_drawn() -> Result {
    let mut layer = shapes([]);
    let mut holder = layer.spawn(Sprite::container().at(Vec2::X))?;
    for _ in 1..MAX_NESTING {
        holder = layer.spawn_child(holder, Sprite::container().at(Vec2::X))?;
    }
    layer.spawn_child(holder, dot(0, RED))?;
    let x = MAX_NESTING as u32;
    let expected = boxes([40, 1], &[(x..x + 1, 0..1, RED)]);
    assert_picked_and_drawn(&mut Canvas::new(gpu(), [40, 1]), &mut layer, &expected, "one pixel a level");
    Ok(())
}

#[test]
fn a_group_moves_with_an_eight_byte_upload() -> Result {
    let (mut layer, mut canvas) = (shapes([dot(0, RED); 100]), Canvas::new(&private_gpu(), [8, 1]));
    let group = layer.spawn_group([1.0, 0.0], [dot(0, GREEN), dot(1, BLUE), dot(2, YELLOW)])?;
    canvas.frame(&mut layer);
    layer.edit(group)?.set_position([4.0, 0.0]);
    let stats = canvas.frame(&mut layer);
    assert_eq!((stats.upload_bytes, stats.sorts, stats.draw_calls), (as_uploaded(8), 0, 1));
    assert_image(&canvas.image(), &row(&[RED, BLACK, BLACK, BLACK, GREEN, BLUE, YELLOW, BLACK]), 0, "moved");
    Ok(())
}

#[test]
fn a_group_y_sorts_as_one_among_loose_sprites() -> Result {
    for method in SORT_METHODS {
        let mut layer = y_sorted(shapes([post(0, 3, 10.0, WHITE)]), method);
        // By their own y, one part would be behind both loose sprites and the other in front.
        let group = layer.spawn_group([0.0, 0.0], [post(0, 4, 99.0, RED), post(1, 1, -99.0, GREEN)])?;
        layer.add(post(1, 2, 20.0, BLUE))?;
        let mut canvas = Canvas::new(gpu(), [4, 1]);
        for (y, expected) in [(5.0, [WHITE, BLUE, BLUE]), (15.0, [RED, BLUE, BLUE]), (25.0, [RED, GREEN, RED])] {
            layer.edit(group)?.set_position([0.0, y]);
            assert_picked_and_drawn(
                &mut canvas,
                &mut layer,
                &placed(&row(&expected), [0, 0], [4, 1], RED),
                (method, y),
            );
        }
    }
    Ok(())
}

#[test]
fn a_group_is_picked_and_removed_as_one() -> Result {
    let (mut layer, mut canvas) = (shapes([post(0, 5, 0.0, WHITE)]), Canvas::new(gpu(), [5, 1]));
    let first = layer.spawn_group([0.0, 0.0], [dot(0, RED), dot(1, GREEN)])?;
    let second = layer.spawn_group([3.0, 0.0], [dot(0, BLUE), dot(1, YELLOW)])?;
    let handles = |layer: &Layer| {
        [0, 1, 2, 3, 4].map(|x| Picker::in_layer_space().pick(center_of(x, 0), layer).unwrap().unwrap().handle)
    };
    assert_eq!(handles(&layer), [Some(first), Some(first), None, Some(second), Some(second)]);
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, WHITE, BLUE, YELLOW]), 0, "both");

    layer.despawn(first)?;
    assert_eq!((layer.len(), handles(&layer)), (4, [None, None, None, Some(second), Some(second)]));
    assert_image(&canvas.draw(&mut layer), &row(&[WHITE, WHITE, WHITE, BLUE, YELLOW]), 0, "one");
    Ok(())
}

#[test]
fn bringing_a_child_to_the_front_puts_it_over_its_siblings() -> Result {
    let (mut layer, mut canvas) = (shapes([]), Canvas::new(gpu(), [2, 1]));
    let group = layer.spawn(Sprite::container())?;
    let sword = layer.spawn_child(group, post(0, 2, 0.0, RED))?;
    layer.spawn_child(group, post(0, 2, 0.0, GREEN))?;
    layer.add(dot(1, BLUE))?;
    assert_picked_and_drawn(&mut canvas, &mut layer, &row(&[GREEN, BLUE]), "before");
    layer.bring_to_front(sword)?;
    assert_picked_and_drawn(&mut canvas, &mut layer, &row(&[RED, BLUE]), "after");
    Ok(())
}
