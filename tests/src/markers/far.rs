use super::*;

/// In metres, as a place in Scandinavia has them. No `f32` is within a tenth of either.
const PLACE: DVec2 = DVec2::new(4_650_000.125, 6_600_000.375);

#[test]
fn a_pan_of_one_pixel_moves_a_marker_one_pixel() -> Result {
    // The last is where an `f32` is exact, so that a layer needs no origin.
    for (origin, place) in [(PLACE + 1000.3, PLACE), (PLACE, PLACE), (DVec2::ZERO, PLACE.round())] {
        for snaps in [false, true] {
            let mut layer = Layer::new(&Atlas::new()).with_origin(origin)?;
            layer.add(Sprite::rect((place - origin).as_vec2(), [1.0, 0.5], RED))?;
            layer.set_snaps_to_pixels(snaps);
            let mut camera = CameraRig::new(Resolution::PHYSICAL)?;
            camera.resize([64.0, 48.0], 1.0)?;
            camera.set_zoom(4.0)?;
            camera.look_at(place)?;
            // Snapping rounds the layer and the camera apart, so that nothing shifts against another layer.
            let first =
                draw_through(camera.screen().camera, &mut layer).pixels().iter().position(|&color| color == RED);
            let (x, y) = first.map_or((0, 0), |index| (index as u32 % 64, index as u32 / 64));
            assert!(x.abs_diff(32).max(y.abs_diff(24)) <= u32::from(snaps), "{origin}, {snaps}: {x}, {y}");
            for step in 0..6 {
                let (view, what) = (camera.screen().camera, format!("{origin}, {snaps}, {step}"));
                let image = draw_through(view, &mut layer);
                assert_image(&image, &boxes(SIZE, &[(x + step..x + 4 + step, y - step..y + 2 - step, RED)]), 0, &what);
                assert_picked_as_drawn(&image, |at| Picker::through(view).pick(at, &layer).unwrap().is_some(), what);
                camera.pan([1.0, -1.0])?;
            }
        }
    }
    Ok(())
}

/// Lights, a group, map labels and a tile map, all measured from `origin`.
fn town(origin: DVec2, view: View) -> Result<Image> {
    let atlas = Atlas::new();
    let mut ground = Layer::new(&atlas).with_origin(origin)?;
    let mut map = TileMap::new(TileGrid::orthogonal([1.0, 1.0])?, TileSet::from_frames([FrameId::SOLID]));
    (0..200).try_for_each(|at| map.set([at % 20, at / 20], Tile::new(0)).map(drop))?;
    let visible = ground.visible_bounds(view, [64.0, 48.0])?;
    map.show(&mut ground, visible)?;

    let mut lights = Lights::new();
    lights.set_view(View::IDENTITY.relative_to(origin))?;
    lights.add(Light2d::point([6.0, 5.0], 9.0).shadows(Shadows::Hard))?;
    lights.add_occluder(Occluder::circle([8.0, 5.0], 0.5))?;
    let mut names = MapLabels::new(&atlas);
    names.set_fade(std::time::Duration::ZERO);
    names.add(MapLabel::new([2.0, 1.0], Label::new(&Font::builtin(&atlas)?, "Ek").color(RED)))?;
    names.update(view.relative_to(origin), [64.0, 48.0], std::time::Duration::from_secs(1))?;

    let mut group = Group::new().with_opacity(0.8)?;
    Ok(gpu().render_image(SIZE, |frame| {
        frame.draw(&mut SpriteRenderer::new().with_camera(view), group.of(lights.on(&mut ground)))?;
        frame.draw(&mut SpriteRenderer::hud(), &mut names)
    })?)
}

#[test]
fn a_far_town_looks_like_a_near_one() -> Result {
    for corner in [[0.25, 0.5], [-1.0, 0.75]].map(DVec2::from) {
        let near = town(DVec2::ZERO, View::at_f64(corner).zoom(4.0))?;
        assert!(near.pixels().contains(&RED) && near.pixels().iter().any(|color| color.g > 150));
        assert_image(&town(PLACE, View::at_f64(PLACE + corner).zoom(4.0))?, &near, 1, corner);
    }
    Ok(())
}

#[test]
fn a_view_forgets_its_remainder_when_its_position_is_set() -> Result {
    let mut view = View::at_f64(PLACE).zoom(4.0);
    assert_eq!((view.position_f64(), view.to_screen_f64(PLACE + 0.25)), (PLACE, Vec2::ONE));
    assert_eq!(view.to_world_f64([1.0, 1.0])?, PLACE + 0.25);
    view.position = Vec2::ONE;
    assert_eq!(view.to_world([4.0, 0.0])?, Vec2::new(2.0, 1.0));
    assert!(Layer::new(&Atlas::new()).set_origin([f64::NAN, 0.0]).is_err());
    Ok(())
}

#[test]
fn a_batch_and_a_containers_mask_are_exact_far_out() -> Result {
    // The view starts 24 pixels left of the nearest `f32`.
    let place = Vec2::new(6_600_000.0, 0.0);
    let view = View::at_f64([6_600_000.0 - 0.1875, 0.0]).zoom(128.0);
    let mut batch = Batch::new();
    batch.push(Sprite::rect(place, [1.0 / 16.0; 2], RED).pivot([2.0, 0.0]))?;
    let image =
        gpu().render_image(SIZE, |frame| frame.draw(&mut BatchRenderer::new().with_camera(view), &mut batch))?;
    assert_image(&image, &boxes(SIZE, &[(8..16, 0..8, RED)]), 0, "a batch");

    let mut ground = Layer::new(&Atlas::new()).with_origin(place)?;
    let field = ground.spawn_group([0.0, 0.0], [Sprite::rect([-1.0; 2], [4.0; 2], RED)])?;
    ground.set_group(field, Group::new().with_mask(Mask::rect(Rect::new([0.0, -1.0], [2.0; 2]))))?;
    let view = View::at_f64([6_600_000.0 - 0.125, 0.0]).zoom(8.0);
    assert_image(&draw_through(view, &mut ground), &boxes(SIZE, &[(1..17, 0..8, RED)]), 0, "a mask");
    Ok(())
}
