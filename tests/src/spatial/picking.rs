use spriggan::{PickError, Style, Turn};

use super::*;

fn ring() -> Image {
    paint([4, 4], |x, y| if (1..3).contains(&x) && (1..3).contains(&y) { CLEAR } else { WHITE })
}

#[test]
fn meshes_and_nearer_billboards_hide_and_holes_do_not() -> Result {
    let mut rings = showing_at(ring(), Sampling::NEAREST, [16.0; 2]).with_cutoff(0.5)?;
    let mut behind = squares([square([99.0; 3], 1.0, RED), square([0.0, 0.0, -16.0], 8.0, RED)]);
    let mut post = wall([3.0, 0.0, 8.0], [1.0, 30.0], BLUE);
    let (mut picker, viewpoint) = (ScenePicker::new(), deep_camera().viewpoint([SIDE; 2])?);
    let mut items = (&mut post, rings.in_scene(), behind.in_scene());
    for (x, expected) in [
        (9.9, Some((1, Some(0), [-6.5, -0.5, 0.0]))),
        (16.0, Some((2, Some(1), [1.0, -1.0, -16.0]))),
        (22.2, Some((0, None, [3.25, -0.25, 8.0]))),
        (19.0, None),
        (40.0, None),
        (f32::NAN, None),
    ] {
        let hit = picker.pick(gpu(), &viewpoint, [x, 16.0], &mut items)?;
        assert_eq!(hit.map(|hit| (hit.item, hit.index)), expected.map(|(item, index, _)| (item, index)), "{x}");
        if let Some((hit, (.., point))) = hit.zip(expected) {
            let distance = DVec3::from(point).distance(DVec3::Z * 16.0);
            assert!(hit.point.abs_diff_eq(point.into(), 1e-2) && (hit.distance - distance).abs() < 1e-2, "{hit:?}");
        }
    }
    Ok(())
}

#[test]
fn a_high_index_thin_smoke_and_a_shaders_holes() -> Result {
    let mut system = squares((0..70_000).map(|_| square([-999.0; 3], 1.0, RED)).chain([square([0.0; 3], 9.0, RED)]));
    let mut smoke = squares([square([0.0, 0.0, 1.0], 9.0, WHITE.with_alpha(0.2))]);
    let viewpoint = flat_camera().viewpoint([SIDE; 2])?;
    let mut pick = |mut picker: ScenePicker, smoke: &mut Billboards| {
        let hit = picker.pick(gpu(), &viewpoint, [16.0, 16.0], (system.in_scene(), smoke.in_scene())).unwrap();
        hit.and_then(|hit| hit.index)
    };
    assert_eq!(pick(ScenePicker::new(), &mut smoke), Some(0));
    assert_eq!(pick(ScenePicker::new().alpha(0.3), &mut smoke), Some(70_000));
    smoke.set_shader(&SpriteShader::new(
        "fn fragment(in: SpriteFragment) -> vec4f { if in.uv.x > 0.5 { discard; } return in.color; }",
    )?);
    assert_eq!(pick(ScenePicker::new(), &mut smoke), Some(70_000));
    Ok(())
}

#[test]
fn requests_ride_in_frames_and_are_answered_in_order() -> Result {
    let (mut stage, mut picker) = (Stage::new(flat_camera()), ScenePicker::new());
    let mut system = squares([-8.0, 8.0].map(|x| square([x, 0.0, 0.0], 8.0, RED)));
    let viewpoint = flat_camera().viewpoint([SIDE; 2])?;
    let abandoned = stage.gpu.render(&stage.target, |frame| -> Result {
        picker.request(frame, &viewpoint, [1.0, 1.0], system.in_scene())?;
        Err("never submitted".into())
    });
    assert!(abandoned.is_err() && picker.poll(&stage.gpu).is_none());

    let mut objects = Vec::new();
    for _ in 0..3 {
        let stats = stage.gpu.render(&stage.target, |frame| {
            frame.draw(&mut stage.scene, system.in_scene())?;
            [24.0, 16.0, 8.0]
                .into_iter()
                .try_for_each(|x| picker.request(frame, &viewpoint, [x, 16.0], system.in_scene()))
        })?;
        stage.gpu.wait()?;
        let answers = std::iter::from_fn(|| picker.poll(&stage.gpu));
        let answers: Vec<_> = answers.map(|answer| (answer.pixel.x, answer.hit.and_then(|hit| hit.index))).collect();
        assert_eq!((stats.submits, answers), (1, vec![(24.0, Some(1)), (16.0, None), (8.0, Some(0))]));
        objects.push(stats.memory.objects);
    }
    assert_eq!(objects[1], objects[2], "a picker that is used again makes nothing new");
    Ok(())
}

/// Each billboard has a colour of its own, so the picture says which is on top.
#[test]
fn on_random_scenes_both_pickers_agree_with_the_picture() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let margined = placed(&ring(), [1, 2], [6, 7], CLEAR);
    let frame = pack(&atlas, &margined, PixelRect::new([1, 2], [4, 4]), Turn::Clockwise);
    let bars =
        [[0, 2], [2, 0]].map(|at| pack(&atlas, &solid([6, 7], WHITE), PixelRect::new(at, [3, 4]), Turn::Upright));
    let turning = atlas.add_directional_frame([frame, bars[0], frame, bars[1]])?;
    let (mut random, mut picker) = (fastrand::Rng::with_seed(11), ScenePicker::new());
    let (mut asked, mut hits, mut gpu_strays, mut cpu_strays) = (0, 0, 0, 0);
    for round in 0..16 {
        let mut spread = |reach: f32| (random.f32() * 2.0 - 1.0) * reach;
        let mut systems = [Billboards::upright(&atlas).with_cutoff(0.5)?, Billboards::new(&atlas)];
        for number in 0..30 {
            let position = Vec3::new(spread(8.0), spread(8.0), spread(8.0));
            let frame = if round >= 8 && number % 3 == 0 { turning } else { frame };
            let billboard =
                Sprite::new(frame).at(position).size([11.0, 9.0]).tint(numbered(number)).rotation(spread(3.0));
            let system = &mut systems[number as usize % 2];
            let index = system.add(billboard.pivot([0.5 + spread(0.5), 0.5]).flip(FLIPS[number as usize % 4]))?;
            if number % 6 == 0 {
                system.set_style(index, Style::from(Orientation::Fixed(Quat::from_rotation_x(spread(3.0)))))?;
            }
        }
        for system in systems.iter_mut().filter(|_| round >= 8) {
            let mut random = fastrand::Rng::with_seed(round);
            (0..system.len()).try_for_each(|index| start_random_effects(&mut random, &mut system.edit(index)?))?;
            system.advance(std::time::Duration::from_millis(60));
        }
        let mut block = Mesh::cuboid([4.0; 3]).at(Vec3::X * spread(5.0)).color(MAGENTA);
        let camera = if round % 2 == 0 { deep_camera() } else { flat_camera() };
        let camera =
            camera.orbiting([0.0; 3], spread(3.0), spread(1.2), 18.0).viewport(PixelRect::new([2, 0], [28, 30]));
        let viewpoint = camera.viewpoint([SIDE; 2])?;
        let image = see(camera, (systems.each_mut().map(Billboards::in_scene), &mut block));
        let without_mesh = see(camera, systems.each_mut().map(Billboards::in_scene));

        for _ in 0..60 {
            let [x, y] = [(); 2].map(|()| random.u32(..SIDE));
            let point = UVec2::new(x, y).as_vec2() + 0.5;
            let by_gpu =
                picker.pick(gpu(), &viewpoint, point, (systems.each_mut().map(Billboards::in_scene), &mut block))?;
            let by_cpu = BillboardPicker::through(&viewpoint).alpha(0.5).pick(point, &systems)?;
            let tint = |system: usize, index: usize| systems[system].get(index).unwrap().tint();
            let gpu_says = by_gpu.map_or(BLACK, |hit| hit.index.map_or(MAGENTA, |index| tint(hit.item, index)));
            gpu_strays += usize::from(gpu_says != pixel(&image, x, y));
            cpu_strays +=
                usize::from(by_cpu.map_or(BLACK, |hit| tint(hit.system, hit.index)) != pixel(&without_mesh, x, y));
            (asked, hits) = (asked + 1, hits + usize::from(by_gpu.is_some()));
            if let Some((gpu, cpu)) =
                by_gpu.zip(by_cpu).filter(|(gpu, cpu)| (gpu.item, gpu.index) == (cpu.system, Some(cpu.index)))
            {
                assert!(
                    gpu.point.distance(cpu.point) < 0.1 && (gpu.distance - cpu.distance).abs() < 0.1,
                    "{gpu:?} {cpu:?}"
                );
            }
        }
    }
    // A rasteriser rounds corners to a 256th of a pixel, so a centre that is right on an edge can fall either way.
    assert!(
        hits > asked / 4 && gpu_strays <= 1 && cpu_strays <= 2,
        "{hits} hits, {gpu_strays} and {cpu_strays} strays"
    );
    Ok(())
}

#[test]
fn a_ray_gives_the_handle_and_the_point_of_the_picture() -> Result {
    let mut system = showing_at(ring(), Sampling::NEAREST, [16.0; 2]);
    let handle = system.handle(0)?;
    system.edit(handle)?.set_flip_x(true);
    let picker = BillboardPicker::through(&deep_camera().viewpoint([SIDE; 2])?);
    let hit = picker.pick([10.0, 20.0], &system)?.ok_or("a miss")?;
    assert!(hit.handle == Some(handle) && hit.uv.abs_diff_eq(Vec2::new(0.875, 0.75), 1e-5), "{hit:?}");
    assert!(picker.pick([16.0, 16.0], &system)?.is_some() && picker.alpha(0.5).pick([16.0, 16.0], &system)?.is_none());

    system.atlas().discard_pixels();
    assert_eq!(picker.alpha(0.5).pick([16.0, 16.0], &system), Err(PickError::NoPixels { layer: 0, index: 0 }));
    Ok(())
}

#[test]
fn a_hit_leads_to_its_billboard_whatever_is_removed_or_reordered_afterwards() -> Result {
    let (viewpoint, mut picker) = (flat_camera().viewpoint([SIDE, SIDE])?, ScenePicker::new());
    let (mut rng, mut other) = (fastrand::Rng::with_seed(12), squares([square([0.0, 9.0, 0.0], 2.0, BLUE)]));
    let in_column = |column: usize| square([column as f64 * 2.0 - 15.0, 0.0, 0.0], 2.0, RED);
    for _ in 0..40 {
        let (mut system, column) = (squares((0..16).map(in_column)), rng.usize(..16));
        let (wanted, pixel) = (system.handle(column)?, [column as f32 * 2.0 + 1.0, 16.0]);
        let hit = picker.pick(gpu(), &viewpoint, pixel, (other.in_scene(), system.in_scene()))?.ok_or("a miss")?;
        assert_eq!(other.picked(&hit), None);
        for _ in 0..8 {
            let any = system.add(in_column(0)).map(|last| rng.usize(..=last))?;
            match rng.u32(..21) {
                0..5 => system.remove(any)?,
                5..10 => system.remove_ordered(any)?,
                10..15 => _ = system.bring_to_front(any)?,
                15..20 => system.retain(|_| rng.u32(..8) > 0),
                _ => system.clear(),
            }
            assert_eq!(system.picked(&hit), system.index_of(wanted).ok());
        }
    }
    Ok(())
}
