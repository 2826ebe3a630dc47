//! The picked sprite is the one that the GPU drew.

use std::time::Duration;

use spriggan::Screen;

use super::{scenes::*, *};

fn random_view(scatter: &mut Scatter) -> View {
    let view = View::zoomed(scatter.between(0.8, 1.4)).rotation(scatter.between(-0.5, 0.5));
    view.centered_on(SIZE.as_vec2() / 2.0 + scatter.pair(-4.0, 4.0), SIZE.as_vec2()).unwrap()
}

fn random_layer(scatter: &mut Scatter, ordering: usize) -> Result<Layer> {
    let wrap = if scatter.random.bool() { Wrap::Repeat } else { Wrap::Clamp };
    let mut layer = Layer::new(&scatter.atlas).with_sampling(Sampling::NEAREST.wrap(wrap));
    match ordering {
        0 => {}
        1 => layer.enable_y_sort(YSort::default())?,
        _ => layer.enable_z_order(Z_ORDERS[ordering - 2])?,
    }
    scatter.fill(&mut layer, 24, &[ChildOrder::Added, ChildOrder::Z, ChildOrder::Y, ChildOrder::X])?;
    layer.set_order(scatter.random.i32(-1..=1));
    layer.set_view(random_view(scatter));
    layer.set_parallax(scatter.pair(0.5, 1.0))?;
    layer.set_snaps_to_pixels(scatter.random.bool());
    if scatter.random.bool() {
        layer.set_pivot(scatter.pair(0.0, 1.0))?;
    }
    Ok(layer)
}

/// The colour of what is picked at a pixel, unless an edge, or a tie in snapping, is so near that rounding decides.
fn picked_color(screen: Screen, layers: &[Layer], center: Vec2) -> Option<Color> {
    let [first, others @ ..] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| {
        let mut shaken = screen;
        shaken.camera.position += way * 0.002;
        let hit = Picker::through(shaken).alpha(0.5).pick(center + way * 0.03, layers).unwrap();
        hit.map_or(BLACK, |hit| layers[hit.layer].get(hit.index).unwrap().tint())
    });
    others.iter().all(|&other| other == first).then_some(first)
}

#[test]
fn the_picked_sprite_is_the_one_whose_colour_was_drawn() -> Result {
    for seed in 0..15 {
        let mut scatter = Scatter::new(seed, &[0, 255, 255]);
        let mut layers = Vec::new();
        for number in 0..3 {
            layers.push(random_layer(&mut scatter, (seed as usize + number * 2) % 5)?);
        }
        let mut renderer = SpriteRenderer::new().with_camera(random_view(&mut scatter));
        renderer.set_viewport((seed % 2 == 0).then(|| PixelRect::new([5, 3], SIZE - 7)));
        renderer.set_clip((seed % 3 == 0).then(|| PixelRect::new([2, 6], SIZE - 8)));

        let image = draw_with(&mut renderer, SIZE, &mut layers);
        let picked_at = |x, y| picked_color(renderer.screen(), &layers, center_of(x, y));
        let compared = assert_pixels(&image, 0, format!("seed {seed}"), picked_at);
        let covered = image.pixels().iter().filter(|&&color| color != BLACK).count();
        let all = image.pixels().len();
        assert!(compared > all * 3 / 4 && covered > all / 3, "seed {seed}: {compared} compared, {covered} covered");
    }
    Ok(())
}

#[test]
fn picks_follow_effects_snapping_to_units_and_directional_views() -> Result {
    for seed in 0..20 {
        let mut scatter = Scatter::new(seed, &[0, 255, 255]);
        scatter.add_directional_frame()?;
        let mut layers = [random_layer(&mut scatter, seed as usize % 5)?];
        let layer = &mut layers[0];
        layer.set_snaps_to_units(seed % 3 == 0);
        for index in 0..layer.len() {
            let mut sprite = layer.edit(index)?;
            sprite.set_heading(scatter.between(-3.0, 3.0));
            start_random_effects(&mut scatter.random, &mut sprite)?;
        }
        layer.advance(Duration::from_millis(60));
        let mut renderer = SpriteRenderer::new().with_camera(random_view(&mut scatter));

        let image = draw_with(&mut renderer, SIZE, &mut layers);
        let picked_at = |x, y| picked_color(renderer.screen(), &layers, center_of(x, y));
        let compared = assert_pixels(&image, 0, format!("seed {seed}"), picked_at);
        assert!(compared > image.pixels().len() * 3 / 4, "seed {seed}: {compared} compared");
    }
    Ok(())
}

#[test]
fn a_hosted_layer_is_picked_as_the_scene_draws_it() -> Result {
    for seed in 0..6 {
        let mut scatter = Scatter::new(seed, &[0, 255, 255]);
        let mut layer = Layer::new(&scatter.atlas);
        scatter.fill(&mut layer, 24, &[ChildOrder::Added])?;
        layer.enable_hosting([Hosting::TEST, Hosting::TEST_AND_WRITE][seed as usize % 2])?;
        for index in 0..layer.len() {
            layer.set_depth(index, scatter.between(0.1, 0.9))?;
            start_random_effects(&mut scatter.random, &mut layer.edit(index)?)?;
        }
        layer.advance(Duration::from_millis(60));
        let camera = Camera::orthographic(10.0, 0.0, 100.0);
        let (mut scene, viewpoint) = (Scene::new(camera).with_background(BLACK), camera.viewpoint(SIZE)?);
        let image = gpu().render_image(SIZE, |frame| frame.draw(&mut scene, layer.in_scene()))?;

        let (mut layers, mut picker) = ([layer], ScenePicker::new().alpha(0.5));
        let screen = SpriteRenderer::new().screen();
        assert_pixels(&image, 0, format!("seed {seed}"), |x, y| picked_color(screen, &layers, center_of(x, y)));
        for _ in 0..40 {
            let (x, y) = (scatter.random.u32(..SIZE.x), scatter.random.u32(..SIZE.y));
            let hit = picker.pick(gpu(), &viewpoint, center_of(x, y), layers[0].in_scene())?;
            let picked = hit.and_then(|hit| layers[0].get(hit.index?).ok());
            assert_eq!(picked.map_or(BLACK, |sprite| sprite.tint()), pixel(&image, x, y), "seed {seed}: {x}, {y}");
        }
    }
    Ok(())
}

#[test]
fn pick_as_drawn() -> Result {
    let ring = paint([6, 6], |x, y| if (2..4).contains(&x) && (2..4).contains(&y) { CLEAR } else { WHITE });
    let changes: [fn(&mut Layer) -> Result; 5] = [
        |layer| {
            layer.set_snaps_to_units(true);
            Ok(())
        },
        |layer| Ok(_ = layer.edit(0)?.squash(Squash::new(0.5))?),
        |layer| Ok(_ = layer.edit(0)?.shake(Shake::new(2.0))?),
        |layer| Ok(_ = layer.edit(0)?.outline(Outline::new(RED))?),
        |layer| {
            Ok(_ = layer
                .edit(0)?
                .dissolve(Dissolve::new(Pattern::Noise).reveal().duration(Duration::from_secs(1 << 20)))?)
        },
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut layer = showing(&ring);
        layer.edit(0)?.set_position([3.4, 3.4]);
        change(&mut layer)?;
        layer.advance(Duration::from_millis(30));
        let mut renderer = SpriteRenderer::new().with_camera(View::zoomed(8.0));
        let (image, picker) = (draw_with(&mut renderer, [96, 96], &mut layer), Picker::through(renderer.screen()));
        let strays = (0..96 * 96).map(|at| (at % 96, at / 96)).filter(|&(x, y)| {
            picker.alpha(0.5).pick(center_of(x, y), &layer).unwrap().is_some() != (pixel(&image, x, y) != BLACK)
        });
        assert_eq!(strays.count(), 0, "change {number}");
        assert_eq!(picker.pick([52.0, 52.0], &layer)?.is_none(), number == 4, "by its box, after change {number}");
    }
    Ok(())
}

#[test]
fn a_hit_names_the_texel_that_was_drawn() -> Result {
    let (picture, mut random) = (distinct([7, 5]), fastrand::Rng::with_seed(3));
    for (turn, flip) in TURNS.into_iter().flat_map(|turn| FLIPS.map(|flip| (turn, flip))) {
        let atlas = Atlas::with_sampling(Sampling::NEAREST);
        let frame = pack(&atlas, &picture, PixelRect::new([2, 1], [4, 3]), turn);
        let sprite = Sprite::new(frame).at([20.0, 20.0]).scale(4.0).rotation(random.f32() * 3.0);
        let mut layer = layer_of(&atlas, [sprite.flip(Flip { diagonal: random.bool(), ..flip })]);

        let compared = assert_pixels(&draw([40, 40], &mut layer), 0, format!("{turn:?}, {flip:?}"), |x, y| {
            let hit = Picker::in_layer_space().pick(center_of(x, y), &layer).unwrap()?;
            assert!(hit.point.abs_diff_eq(center_of(x, y), 1e-3));
            let texel = hit.uv * picture.size().as_vec2();
            let is_clear_of_edges = (texel - texel.round()).abs().min_element() > 0.02;
            picture.pixel(texel.as_uvec2()).filter(|_| is_clear_of_edges)
        });
        assert!(compared > 150, "{compared} of about 192 pixels");
    }
    Ok(())
}

#[test]
fn a_rectangle_takes_sprites_in_draw_order_through_the_camera() -> Result {
    let posts = [(0, 3.0), (2, 1.0), (4, 2.0), (9, 5.0)].map(|(x, y)| post(x, 1, y, WHITE));
    let (units, hud) = (y_sorted(shapes(posts), SortMethod::Cpu), shapes([post(3, 1, 0.0, RED)]).with_order(1));
    let hits = Picker::through(View::zoomed(2.0)).pick_rect(Rect::from_corners([1.0, 0.0], [9.0, 1.0]), (&hud, &units));
    assert_eq!(Vec::from_iter(hits.iter().map(|hit| (hit.layer, hit.index))), [(0, 0), (1, 0), (1, 2), (1, 1)]);

    let everywhere = Rect::from_corners(Vec2::NEG_INFINITY, Vec2::INFINITY);
    let hits = Picker::in_layer_space().pick_rect(everywhere, &units);
    assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.index)), [3, 0, 2, 1]);
    assert!(hits.iter().all(|hit| hit.uv.is_finite()));
    Ok(())
}

#[test]
fn a_box_selection_can_take_each_group_once() -> Result {
    let mut units = shapes([dot(9, RED)]);
    let [first, second] = [0.0, 4.0].map(|x| units.spawn_group([x, 0.0], [dot(0, RED), dot(1, RED)]).unwrap());
    units.spawn_child(first, dot(2, RED))?;
    let (picker, all) = (Picker::in_layer_space(), Rect::new([0.0, 0.0], [20.0, 1.0]));
    assert_eq!(picker.pick_rect(all, &units).len(), 6);
    let hits = picker.one_per_root().pick_rect(all, &units);
    assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.handle)), [Some(second), Some(first), None]);
    assert_eq!(picker.one_per_root().pick([2.5, 0.5], &units)?.and_then(|hit| hit.handle), Some(first));
    Ok(())
}
