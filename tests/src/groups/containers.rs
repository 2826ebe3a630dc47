//! Containers that are groups.

use spriggan::{SortMethod, TreeError};

use super::*;

fn bar(left: f32, width: f32, color: Color) -> Sprite {
    Sprite::rect([left, -50.0], [width, 100.0], color)
}

#[test]
fn a_container_fades_as_one_and_keeps_its_place_in_a_y_sort() -> Result {
    for method in [SortMethod::Cpu, SortMethod::Gpu] {
        let mut layer = shapes([Sprite::rect([0.0, 5.0], [4.0, 50.0], GREEN).pivot([0.0, 0.5])]);
        layer.enable_y_sort(YSort::default())?;
        layer.set_sort_method(method)?;
        let hero = layer.spawn_group(
            [1.0, 200.0],
            [
                bar(0.0, 2.0, BLUE).size([2.0, 900.0]).pivot([0.0, 0.5]),
                bar(1.0, 3.0, RED).size([3.0, 900.0]).pivot([0.0, 0.5]),
            ],
        )?;
        layer.set_group(hero, Group::new())?;
        layer.edit(hero)?.set_opacity(0.5);
        let mut canvas = Canvas::new(gpu(), [5, 1]);
        let [blue, red] = [BLUE, RED].map(|color| GREEN.lerp(color, 0.5));
        assert_image(&canvas.draw(&mut layer), &row(&[GREEN, blue, red, red, Color::rgb(128, 0, 0)]), 1, "in front");
        layer.edit(hero)?.set_position([1.0, -200.0]);
        assert_image(&canvas.draw(&mut layer), &row(&[GREEN, GREEN, GREEN, GREEN, Color::rgb(128, 0, 0)]), 1, "behind");
    }
    Ok(())
}

#[test]
fn every_opacity_around_a_group_counts_once() -> Result {
    let mut layer = shapes([]);
    let mut inner = layer.spawn_group([0.0, 0.0], [dot(0, RED), dot(0, WHITE)])?;
    for has_group in [true, false, true, false] {
        layer.edit(inner)?.set_opacity(0.8);
        if has_group {
            layer.set_group(inner, Group::new().with_opacity(0.9)?)?;
        }
        let outer = layer.spawn_group([0.0, 0.0], [])?;
        layer.set_parent(std::mem::replace(&mut inner, outer), outer)?;
    }
    layer.set_opacity(0.7)?;
    assert_filled(&draw([1, 1], &mut layer), grey((255.0 * 0.8f32.powi(4) * 0.81 * 0.7).round() as u8), 1, "nested");
    Ok(())
}

#[test]
fn a_containers_mask_and_filters_move_turn_and_scale_with_it() -> Result {
    let mut layer = shapes([]);
    let container = layer.spawn_group([20.0, 4.0], [Sprite::rect([-9.0; 2], [30.0; 2], RED)])?;
    layer.edit(container)?.set_scale(2.0).set_rotation(std::f32::consts::FRAC_PI_2);
    let stencil = Sprite::rect([1.0, 2.0], [5.0, 3.0], WHITE);
    for mask in [
        Mask::rect(Rect::new([1.0, 2.0], [5.0, 3.0])),
        Mask::layer(shapes([stencil])),
        Mask::layer(shapes([stencil; 2])),
    ] {
        layer.set_group(container, Group::new().with_mask(mask))?;
        assert_image(&draw(SIZE, &mut layer), &boxes(SIZE, &[(10..16, 6..16, RED)]), 1, "masked");
    }
    layer.set_parts(container, &[stencil])?;
    layer.set_group(container, filtered(DropShadow::new([2.0, 0.0], 0.0).color(BLUE)))?;
    assert_image(
        &draw(SIZE, &mut layer),
        &boxes(SIZE, &[(10..16, 10..20, BLUE), (10..16, 6..16, WHITE)]),
        1,
        "shadowed",
    );
    Ok(())
}

#[test]
fn a_container_blends_with_the_sprites_behind_it_only() -> Result {
    let mut layer = shapes([bar(0.0, 2.0, RED)]);
    let lens = layer.spawn_group([0.0, 0.0], [bar(1.0, 3.0, WHITE)])?;
    layer.set_group(lens, Group::new().with_blend_mode(BlendMode::Difference))?;
    layer.add(bar(3.0, 1.0, BLUE))?;
    assert_eq!(draw([4, 1], &mut layer), row(&[RED, Color::rgb(0, 255, 255), WHITE, BLUE]));
    Ok(())
}

#[test]
fn plain_groups_change_nothing_through_random_edits() -> Result {
    let (mut random, mut handles) = (fastrand::Rng::with_seed(8), Vec::<[Handle; 2]>::new());
    let [mut plain, mut grouped] = [(); 2]
        .map(|()| shapes((0..2500).map(|n| dot(n % 32, numbered(n)).at([(n % 32) as f32, (n / 32 % 24) as f32]))));
    [&mut plain, &mut grouped].into_iter().try_for_each(|layer| layer.enable_y_sort(YSort::default()))?;
    let mut canvas = Canvas::new(gpu(), SIZE);
    for round in 0..40 {
        handles.retain(|&[handle, _]| plain.get(handle).is_ok());
        let (at, color) = ([random.u32(..32) as f32, random.u32(..24) as f32], numbered(random.u32(..999)));
        let [first, second] = [(); 2].map(|()| random.choice(&handles).copied());
        match (random.u32(..7), first, second) {
            (0, Some([a, b]), _) => (plain.remove(a)?, grouped.remove(b)?).0,
            (1, Some([a, b]), Some([c, d])) => assert_eq!(plain.set_parent(a, c), grouped.set_parent(b, d)),
            (2, Some([a, b]), _) => _ = (plain.edit(a)?.set_position(at), grouped.edit(b)?.set_position(at)),
            (3, Some([_, b]), _) => drop(grouped.remove_group(b)?),
            _ => {
                let parts = [Sprite::rect([-3.0; 2], [6.0; 2], color), Sprite::rect([0.0; 2], [5.0; 2], WHITE)];
                handles.push([plain.spawn_group(at, parts)?, grouped.spawn_group(at, parts)?]);
                grouped.set_group(handles[handles.len() - 1][1], Group::new().with_cached(random.bool()))?;
            }
        }
        assert_image(&canvas.draw(&mut grouped), &draw(SIZE, &mut plain), 0, format_args!("round {round}"));
    }
    Ok(())
}

#[test]
fn what_cannot_hold_a_group_refuses() -> Result {
    let mut layer = shapes([dot(0, RED)]);
    assert_eq!(layer.set_group(0, Group::new()), Err(TreeError::NotAContainer(0)));
    let container = layer.spawn_group([0.0, 0.0], [dot(1, BLUE)])?;
    layer.set_group(container, Group::new())?;
    assert!(matches!(layer.enable_hosting(Hosting::default()), Err(SpriteError::Conflict { .. })));
    layer.enable_z_order(ZOrder::CUTOUT)?;
    let mut canvas = Canvas::new(gpu(), [2, 1]);
    assert!(matches!(canvas.try_frame(&mut layer), Err(DrawError::Sprite(SpriteError::Conflict { .. }))));
    layer.enable_z_order(ZOrder::Hybrid)?;
    assert_eq!(canvas.draw(&mut layer), row(&[RED, BLUE]));
    Ok(())
}
