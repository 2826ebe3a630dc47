use spriggan::SortMethod;

use super::*;

#[test]
fn billboard_order_across_atlases() -> Result {
    let atlas = Atlas::new();
    let half = |color: Color| solid([2, 2], color.with_alpha(0.5));
    let a = atlas.add_grid(row(&[RED, BLUE].map(|color| color.with_alpha(0.5))), Grid::new([1, 1]))?;
    let all = [(a.frame(0)?, -3.0), (atlas.add_image(half(GREEN))?, 0.0), (a.frame(1)?, 3.0)];
    let billboard = |index: usize| Sprite::new(all[index].0).size([2.0; 2]).at([0.0, 0.0, all[index].1]);
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut together = system_of(&atlas, order.map(billboard));
        let mut apart = order.map(|index| system_of(&atlas, [billboard(index)]));
        for (z, expected) in [(6.0, Color::rgb(32, 64, 128)), (-6.0, Color::rgb(128, 64, 32))] {
            let camera = deep_camera().at([0.0, 0.0, z]).looking_at([0.0; 3]);
            assert_color(middle(&see(camera, together.in_scene())), expected);
            assert_color(middle(&see(camera, apart.each_mut().map(Billboards::in_scene))), expected);
        }
    }
    Ok(())
}

#[test]
fn it_sorts_only_when_the_camera_turns_or_a_billboard_moves() -> Result {
    for method in [SortMethod::Cpu, SortMethod::Gpu] {
        let mut system = squares((0..300).map(|i| square([0.0, 0.0, f64::from(i) / 100.0], 4.0, numbered(i))));
        system.set_sort_method(method);
        let mut stage = Stage::new(deep_camera());
        assert_eq!(stage.frame(system.in_scene()).sorts, 1);
        let still = stage.frame(system.in_scene());
        assert_eq!((still.sorts, still.upload_bytes, still.draw_calls), (0, 0, 1));

        system.edit(299)?.set_tint(RED);
        assert_eq!((stage.frame(system.in_scene()).sorts, middle(&stage.image())), (0, RED));

        stage.scene.set_camera(deep_camera().orbiting([0.0; 3], 3.1, 0.0, 16.0));
        let turned = stage.frame(system.in_scene());
        assert_eq!((turned.sorts, turned.instance_upload_bytes, middle(&stage.image())), (1, 0, numbered(0)));

        system.edit(7)?.set_position([0.0, 0.0, -1.0]);
        assert_eq!((stage.frame(system.in_scene()).sorts, middle(&stage.image())), (1, numbered(7)));
        system.remove(299)?;
        assert_eq!((stage.frame(system.in_scene()).sorts, count(&stage.image(), RED)), (1, 0));
    }
    Ok(())
}

#[test]
fn a_second_view_and_a_swapped_system_are_sorted_too() -> Result {
    let pair = |z| squares([square([0.0, 0.0, z], 4.0, RED), square([0.0; 3], 4.0, BLUE)]);
    let (mut system, mut other) = (pair(1.0), pair(1.0));
    let [mut first, mut second] = [(); 2].map(|()| Scene::new(deep_camera()));
    assert_eq!([&mut first, &mut second].map(|scene| middle(&see_in(scene, system.in_scene()))), [RED; 2]);
    system.edit(0)?.set_position([0.0, 0.0, -1.0]);
    assert_eq!([&mut first, &mut second].map(|scene| middle(&see_in(scene, system.in_scene()))), [BLUE; 2]);
    see_in(&mut second, other.in_scene());
    assert_eq!(middle(&see_in(&mut first, other.in_scene())), RED);
    Ok(())
}

#[test]
fn random_clouds_match_a_painter_on_both_sorts() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..6 {
        // Few depths, so that many tie, and whole pixels, so that a layer can paint the answer.
        let cloud: Vec<_> = (0..500)
            .map(|i| ([-12..12, -12..12, -3..3].map(|range| f64::from(random.i8(range))), numbered(i).with_alpha(0.6)))
            .collect();
        let side = if round % 2 == 0 { 1.0 } else { -1.0 };
        let mut painted = cloud.clone();
        painted.sort_by(|a, b| (a.0[2] * side).partial_cmp(&(b.0[2] * side)).unwrap());
        let flat = |&([x, y, _], color): &([f64; 3], Color)| {
            Sprite::new(FrameId::SOLID).size([6.0; 2]).tint(color).at([(16.0 + x * side) as f32, (16.0 - y) as f32])
        };
        let expected = draw([SIDE; 2], &mut shapes(painted.iter().map(flat)));
        for method in [SortMethod::Cpu, SortMethod::Gpu] {
            let mut system = squares(cloud.iter().map(|&(position, color)| square(position, 6.0, color)));
            system.add(square([f64::NAN; 3], 6.0, MAGENTA)).unwrap();
            system.set_sort_method(method);
            let camera = flat_camera().at([0.0, 0.0, 100.0 * side]).looking_at([0.0; 3]);
            assert_image(&see(camera, system.in_scene()), &expected, 0, format!("{round} {method:?}"));
        }
    }
}

#[test]
fn a_system_sorts_among_others_by_the_middle_of_what_it_shows() -> Result {
    let mut system = squares([-9.0, 1.0, 2.0, 3.0].map(|z| square([0.0, 0.0, z], 4.0, RED)));
    let mut glass = wall([0.0; 3], [9.0; 2], BLUE.with_alpha(0.5));
    let mut scene = Scene::new(flat_camera());
    // Its bounds are centred on -3, though the mean is nearer than that.
    assert_color(middle(&see_in(&mut scene, (&mut glass, system.in_scene()))), Color::rgb(127, 0, 128));
    system.edit(0)?.set_visible(false);
    assert_eq!(middle(&see_in(&mut scene, (&mut glass, system.in_scene()))), RED);
    Ok(())
}
